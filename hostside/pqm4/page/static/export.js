// Gives the rows that a table shows to a spreadsheet.

const FORMULA = new RegExp(document.body.dataset.formula, "g");

/** A spreadsheet would take some names for a formula, a number or a date. */
function asName(text) {
  const plain = text.replace(/[\s\p{C}]+/gu, " ").trim();
  return /^\d[\d.,:/%e -]*$/i.test(plain) ? `'${plain}` : plain.replace(FORMULA, "$1'");
}

/** Numbers are bare, and standard errors have columns of their own. */
function grid(section) {
  const rows = [...section.querySelectorAll("tbody tr:not([hidden])")];
  const columns = headersOf(section).flatMap((header, i) => {
    const cells = rows.map((row) => row.cells[i]);
    const unit = header.querySelector("small").textContent;
    const values = cells.map((cell) => cell.dataset.value ?? asName(cell.textContent));
    const errors = cells.map((cell) => cell.dataset.error ?? "");
    const column = [titleOf(header) + (unit && ` (${unit})`), ...values];
    return errors.some(Boolean) ? [column, [`${titleOf(header)}, standard error`, ...errors]] : [column];
  });
  return columns[0].map((_, line) => columns.map((column) => column[line]));
}

function delimited(lines, separator) {
  const quoted = (text) => (/[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return lines.map((cells) => `${cells.map(quoted).join(separator)}\r\n`).join("");
}

const EXPORTS = {
  csv(section) {
    // Without the byte-order mark, Excel does not read UTF-8.
    const file = new Blob(["\uFEFF", delimited(grid(section), ",")], { type: "text/csv" });
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: `pqm4-${section.id}.csv` }).click();
  },
  copy(section, button) {
    // navigator.clipboard is missing from a page that is served without TLS.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", delimited(grid(section), "\t"));
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    button.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
    document.removeEventListener("copy", fill);
    setTimeout(() => (button.textContent = "Copy"), 1500);
  },
};
