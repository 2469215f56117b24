// Decides, from the form, which items are shown.

/** The limit in a field, or null. Says beside the field how it was understood. */
function readLimit(field) {
  const bytes = parseSize(field.value);
  const unreadable = Number.isNaN(bytes);
  const understood = bytes === null ? "" : `${formatNumber(bytes)} bytes`;
  field.setAttribute("aria-invalid", unreadable);
  document.getElementById(`${field.id}-echo`).textContent = unreadable
    ? "Not a size, so not applied. Try 32768 or 32 KB."
    : understood;
  return unreadable ? null : bytes;
}

/** So that "mlkem768", "ML_KEM 768" and "ml-kem-768" find the same. */
const squeezed = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}\s]/gu, "");

function readFilters(form) {
  const fields = form.elements;
  return {
    words: squeezed(fields.search.value.replaceAll("/", " ")).split(/\s+/),
    onlyFit: fields.fit.checked,
    clock: fields.clock.value,
    facets: [...form.querySelectorAll("select.facet")].filter((one) => one.selectedIndex > 0),
    ram: readLimit(fields.ram),
    flash: readLimit(fields.flash),
    operation: fields.operation.value,
    withBuffers: fields.buffers.checked,
  };
}

/** "shown", "hidden", "unknown" if only a missing figure keeps it out, or "elsewhere" if only its clock does. */
function judge(item, filters) {
  const matches =
    filters.words.every((word) => squeezed(item.text).includes(word)) &&
    (!filters.onlyFit || item.tone === "fit") &&
    filters.facets.every((select) => item.facets[select.id] === select.value);
  const limited = [
    [ramOf(item, filters), filters.ram],
    [flashOf(item, filters), filters.flash],
  ].filter(([, limit]) => limit !== null);
  if (!matches || limited.some(([need, limit]) => need !== null && need > limit)) return "hidden";
  const lacking = limited.some(([need]) => need === null);
  if (filters.clock && ![filters.clock, ""].includes(item.facets.clock)) return lacking ? "hidden" : "elsewhere";
  return lacking ? "unknown" : "shown";
}

/** The choices in words, for the top of the page and for paper. */
function describe(form) {
  const parts = [];
  for (const field of form.querySelectorAll("input, select")) {
    const label = field.labels[0].textContent.trim();
    if (field.type === "checkbox") {
      if (field.checked) parts.push(label);
    } else if (field.value.trim() && field.getAttribute("aria-invalid") !== "true") {
      const limit = ["ram", "flash"].includes(field.id) ? "at most " : "";
      parts.push(`${label}: ${limit}${field.selectedOptions?.[0].text ?? field.value.trim()}`);
    }
  }
  return parts.join(" · ");
}
