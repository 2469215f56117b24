// Joins the form to the tables and the charts.

const items = JSON.parse(document.getElementById("items").textContent);
const form = document.getElementById("filters");
const charts = document.getElementById("charts"); // absent if nothing was timed

/** An implementation that was timed at two clocks counts once. */
function summarize(verdicts) {
  const count = (verdict, primitive) => {
    const found = items.filter((item, i) => item.primitive === primitive && (!verdict || verdicts[i] === verdict));
    return new Set(found.map((item) => item.text)).size;
  };
  const parts = [["implementations", false], ["primitives", true]]
    .filter(([, primitive]) => count(null, primitive))
    .map(([noun, primitive]) => `${count("shown", primitive)} of ${count(null, primitive)} ${noun}`);
  const unknown = verdicts.filter((verdict) => verdict === "unknown").length;
  const caveat = unknown ? ` Left out for lack of a RAM or flash figure: ${unknown}.` : "";
  const here = new Set(items.filter((item, i) => verdicts[i] === "shown").map((item) => item.text));
  const missed = items.filter((item, i) => verdicts[i] === "elsewhere" && !here.has(item.text));
  const others = new Set(missed.map((item) => item.text)).size;
  const clocks = others ? ` Timed only at another clock: ${others}.` : "";
  return `${parts.join(", ")}.${clocks}${caveat}`;
}

function update() {
  const filters = readFilters(form);
  const verdicts = items.map((item) => judge(item, filters));
  const shown = verdicts.map((verdict) => verdict === "shown");
  updateTables(items, shown, filters);
  const summary = summarize(verdicts);
  document.getElementById("summary").textContent = summary;
  document.getElementById("view").textContent = `${describe(form)}. ${summary}`;
  if (charts) {
    charts.querySelector(".chosen").textContent = form.elements.operation.selectedOptions[0].text;
    updateCharts(items.filter((item, i) => shown[i] && !item.primitive), filters);
  }
}

function changed() {
  update();
  writeAddress(form);
}

function restore() {
  readAddress(form);
  update();
}

form.addEventListener("input", changed);
form.addEventListener("submit", (event) => event.preventDefault());
document.getElementById("clear").addEventListener("click", () => {
  form.reset();
  changed();
});
for (const section of sections) {
  const box = section.querySelector(".scroll");
  box.addEventListener("scroll", () => showPanning(section));
  section.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const header = button?.closest("th");
    if (header) {
      setSort(section, header, header.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending");
      changed();
      box.scrollTop = 0;
      box.scrollIntoView({ block: "nearest" });
    } else if (button?.dataset.pan) {
      pan(section, button.dataset.pan);
    } else if (button) {
      EXPORTS[button.dataset.export](section, button);
    }
  });
}
window.addEventListener("resize", update);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update);
matchMedia("print").addEventListener("change", update);
window.addEventListener("popstate", restore);
window.addEventListener("pageshow", ({ persisted }) => persisted && restore());
restore();
