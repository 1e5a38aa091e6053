"use strict";

// Rounds as `money` does in Python.
function money(usd) {
  const digits = usd >= 0.1 && usd < 100
    ? { minimumFractionDigits: 2, maximumFractionDigits: 2 }
    : { minimumSignificantDigits: 3, maximumSignificantDigits: 3 };
  return "$" + usd.toLocaleString("en-US", { ...digits, roundingMode: "halfEven" });
}

// Takes 2.10, $2.10, 2,10 and 315,000. Anything else is NaN.
function parsePrice(text) {
  const bare = text.replace(/[\s$]/g, "");
  if (/^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(bare)) return Number(bare.replaceAll(",", ""));
  return /^(\d+[.,]?\d*|\.\d+)$/.test(bare) ? Number(bare.replace(",", ".")) : NaN;
}

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function lineOf(row, order) {
  const data = row.dataset;
  const label = row.querySelector("th").textContent;
  const shown = row.querySelector(".price");
  const listed = data.price ? Number(data.price) : null;
  const input = element("input", {
    defaultValue: listed ? shown.textContent : "",
    placeholder: listed ? shown.textContent : "quote",
    inputMode: "decimal",
    autocomplete: "off",
  });
  input.setAttribute("aria-label", `${label}, USD ${data.unit}`);
  shown.replaceWith(input);
  return { row, order, label, input, listed, units: Number(data.units), fixed: Number(data.fixed) };
}

// An empty or faulty field leaves the listed price in force.
function readQuote(line) {
  const { input, row } = line;
  const typed = input.value.trim() !== "" && input.value !== input.defaultValue;
  const quote = parsePrice(input.value);
  line.quoted = typed && quote >= Number(row.dataset.lowest) && quote <= Number(row.dataset.highest);
  line.faulty = typed && !line.quoted;
  line.price = line.quoted ? quote : line.listed;
  line.usd = line.price === null ? Infinity : line.fixed + line.units * line.price;
  input.setAttribute("aria-invalid", line.faulty);
  row.classList.toggle("quoted", line.quoted);
}

function showLine(line, rank, rival) {
  const priced = Number.isFinite(line.usd);
  const tie = rival ? (rival.usd - line.fixed) / line.units : NaN;
  line.row.querySelector(".rank").textContent = priced ? rank : "-";
  line.row.querySelector(".bill").textContent = priced ? money(line.usd) : "no price";
  line.row.querySelector(".tie").textContent = tie > 0 && Number.isFinite(tie) ? money(tie) : "-";
}

// The row being typed in stays in the document and at the same height on the screen; the others move around it.
function reorder(body, lines) {
  const held = lines.find((line) => line.input === document.activeElement) ?? lines[0];
  const top = held.row.getBoundingClientRect().top;
  const rows = lines.map((line) => line.row);
  held.row.before(...rows.slice(0, lines.indexOf(held)));
  body.append(...rows.slice(lines.indexOf(held) + 1));
  if (held.input === document.activeElement) window.scrollBy(0, held.row.getBoundingClientRect().top - top);
}

function outcome(lines, cost) {
  const faulty = lines.find((line) => line.faulty);
  if (faulty) {
    const { lowest, highest, unit } = faulty.row.dataset;
    const limits = `${[lowest, highest].map((usd) => Number(usd).toLocaleString("en-US")).join(" to ")} USD ${unit}`;
    return `The quote for ${faulty.label} is not used: type a number from ${limits}.`;
  }
  if (!lines.some((line) => line.quoted)) return "";
  return `With your quotes, the cheapest is ${lines[0].label}. ${cost}: ${money(lines[0].usd)}.`;
}

function makeEditable(box) {
  const body = box.querySelector("tbody");
  const cost = box.querySelector("thead th:nth-child(4)").textContent;
  const lines = [...body.rows].map(lineOf);
  const status = element("p", { className: "outcome", role: "status" });
  const again = element("p", { className: "again", hidden: true });
  const reset = element("button", { type: "button", textContent: "Undo my quotes", hidden: true });
  const invitation = "Type a quote over any price. Nothing leaves this page.";
  box.prepend(element("p", { className: "invitation", textContent: invitation }));
  box.append(status, again, reset);

  function update() {
    lines.forEach(readQuote);
    lines.sort((a, b) => a.usd - b.usd || a.order - b.order);
    lines.forEach((line, index) => showLine(line, index + 1, lines[index === 0 ? 1 : 0]));
    reorder(body, lines);
    const settings = lines.filter((line) => line.quoted).map((line) => `${line.row.dataset.setting}=${line.price}`);
    status.textContent = outcome(lines, cost);
    again.textContent = "The rest of this page does not change. To work it all out again, run the command at its "
      + `end with these prices: ${settings.join(" ")}`;
    again.hidden = settings.length === 0;
    reset.hidden = status.textContent === "";
  }

  box.addEventListener("input", update);
  reset.addEventListener("click", () => {
    for (const line of lines) line.input.value = line.input.defaultValue;
    update();
  });
}

document.querySelectorAll(".quotes").forEach(makeEditable);
