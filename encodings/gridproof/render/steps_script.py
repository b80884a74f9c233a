"""The script of the page of steps. It draws over one picture of the puzzle, from `page_data`."""

SCRIPT = """
const KNOWN = "#1659c7", FAINT = "#555", SUPPOSED = "#e07000", SO_FAR = "#8338ec";
const YES = "#0a8f4f", NO = "#d62839";
const board = document.querySelector("figure g[transform]");
function add(parent, tag, attributes, text) {
  const node = document.createElementNS(board.namespaceURI, tag);
  for (const name in attributes) node.setAttribute(name, attributes[name]);
  if (text !== undefined) node.textContent = text;
  return parent.appendChild(node);
}
const under = add(board, "g", {id: "under"}), over = add(board, "g", {id: "over"});
board.prepend(under);
const write = (x, y, text, size, fill, bold) => add(over, "text", {x, y: y + .36 * size, fill,
  "font-size": size, "text-anchor": "middle", "font-weight": bold ? "bold" : "normal"}, text);
const stroke = (d, colour, width, more) =>
  add(over, "path", {d, stroke: colour, "stroke-width": width, ...more});
const cross = (x, y, r, colour, width) =>
  stroke(`M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`, colour, width);
const tint = (cells, fill, opacity) =>
  add(under, "path", {d: cells.map(cell => data.cells[cell][2]).join(""), fill, opacity});
const ring = (cells, colour) => cells.forEach(cell => add(over, "rect", {rx: 7, width: 48,
  height: 48, x: data.cells[cell][0] - 24, y: data.cells[cell][1] - 24, stroke: colour,
  "stroke-width": 2, "stroke-dasharray": "5 4"}));

const digitAtoms = data.cells.map(() => []), peers = data.cells.map(() => new Set());
data.atoms.forEach(([kind, cell], atom) => kind == "digit" && digitAtoms[cell].push(atom));
for (const house of data.houses)
  for (const one of house) for (const other of house) if (one != other) peers[one].add(other);

// A state maps each decided atom to [whether it is true, its colour]. No colour is old news.
function learn(state, claims, colourOf, struck) {
  for (const claim of claims) state.set(Math.abs(claim) - 1, [claim > 0, colourOf(claim)]);
  for (const claim of claims) {
    const [kind, cell, digit] = data.atoms[Math.abs(claim) - 1];
    if (claim < 0 || kind != "digit" || struck === false) continue;
    for (const peer of peers[cell]) {
      const atom = digitAtoms[peer][data.digits.indexOf(digit)];
      if (!state.has(atom)) state.set(atom, [false, struck]);
    }
  }
}
function drawDigits(state, cell) {
  const [x, y] = data.cells[cell], atoms = digitAtoms[cell];
  const held = atoms.filter(atom => state.get(atom)?.[0]);
  if (held.length && (data.oneDigitEach || atoms.every(atom => state.has(atom)))) {
    const colour = held.map(atom => state.get(atom)[1]).find(Boolean);
    const text = held.map(atom => data.atoms[atom][2]).join("/");
    return write(x, y, text, text.length > 2 ? 20 : 28, colour || KNOWN, colour);
  }
  const across = Math.ceil(Math.sqrt(atoms.length)), down = Math.ceil(atoms.length / across);
  const size = Math.min(13, 35 / across);
  atoms.forEach((atom, k) => {
    const [isTrue, colour] = state.get(atom) || [];
    if (isTrue === false && !colour) return;
    const left = x + (k % across - (across - 1) / 2) * size * 1.1;
    const top = y + 4 + (Math.floor(k / across) - (down - 1) / 2) * size;
    const ink = colour || (isTrue ? KNOWN : FAINT);
    write(left, top, data.atoms[atom][2], size, ink, colour || isTrue);
    if (isTrue === false) stroke(`M${left - 5} ${top + 4}l10 -8`, colour, 1.2);
    if (isTrue) add(over, "circle", {cx: left, cy: top, r: size / 2 + 1, stroke: ink});
  });
}
function drawInCell(kind, cell, letter, isTrue, colour, taken) {
  if (isTrue === false && !colour && kind != "shade" && kind != "visit") return;
  if (isTrue === undefined && kind != "mark") return;
  const x = data.cells[cell][0] + 17 - 11 * taken[cell]++, y = data.cells[cell][1] - 18;
  if (kind == "visit") return isTrue
    ? add(over, "circle", {cx: x, cy: y, r: 4, fill: colour || KNOWN})
    : cross(x, y, 3.5, colour || FAINT, colour ? 2.5 : 1.5);
  if (isTrue && kind != "number") tint([cell], colour || (kind == "shade" ? "#000" : KNOWN), .22);
  if (isTrue === false && !colour) return cross(x, y, 3.5, FAINT, 1.5);
  write(x, y, letter, 11, colour || (isTrue ? KNOWN : "#b0188b"), isTrue !== undefined);
  if (isTrue === false) stroke(`M${x - 5} ${y + 4}l10 -8`, colour, 1.2);
}
function drawLink(kind, [x1, y1, x2, y2], isTrue, colour) {
  const x = (x1 + x2) / 2, y = (y1 + y2) / 2, length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const dx = (x2 - x1) / length, dy = (y2 - y1) / length, half = data.side / 2;
  const barbs = `M${x - 3 * dx - 6 * dy} ${y - 3 * dy + 6 * dx}L${x + 5 * dx} ${y + 5 * dy}` +
    `L${x - 3 * dx + 6 * dy} ${y - 3 * dy - 6 * dx}`;
  if (kind == "join") return isTrue
    ? stroke(`M${x - 6 * dx} ${y - 6 * dy}l${12 * dx} ${12 * dy}`, colour || KNOWN, 3)
    : stroke(`M${x - half * dy} ${y + half * dx}l${2 * half * dy} ${-2 * half * dx}`,
      colour || KNOWN, 4);
  if (isTrue) stroke(`M${x1} ${y1}L${x2} ${y2}`, colour || KNOWN, 8, {opacity: .3});
  if (kind == "link")
    return isTrue || cross(x, y, colour ? 5 : 3, colour || FAINT, colour ? 2.5 : 1);
  if (isTrue || colour) stroke(barbs, colour || KNOWN, 2);
  if (!isTrue && colour) add(over, "circle", {cx: x, cy: y, r: 9, stroke: colour});
}
function draw(stepIndex, lineIndex) {
  under.replaceChildren();
  over.replaceChildren();
  const state = new Map(), old = () => "", concluded = claim => claim > 0 ? YES : NO;
  learn(state, data.start, old, "");
  for (const step of data.steps.slice(0, stepIndex)) learn(state, step[1], old, "");
  const [cells, claims, lines] = data.steps[stepIndex] || [[], [], []];
  if (lineIndex < 0) {
    tint(cells, "#f2dc62", .5);
    learn(state, claims, concluded, false);
  } else {
    let inForce = [];
    for (const line of lines.slice(0, lineIndex + 1))
      inForce = [...inForce.filter(above => above[1] <= line[1]), line];
    const [kind, , own, found, quantities] = inForce.pop(), fails = kind == "contradiction";
    for (const above of inForce)
      learn(state, above[3], () => above[0] == "supposed" ? SUPPOSED : SO_FAR, SO_FAR);
    learn(state, found, kind == "supposed" ? () => SUPPOSED : fails ? () => NO : concluded, false);
    tint(own, fails ? "#f7a1a1" : "#f2dc62", .5);
    ring([...new Set(quantities.flat())], fails ? NO : YES);
  }
  data.cells.forEach((_, cell) => data.givens.includes(cell) || drawDigits(state, cell));
  const taken = data.cells.map(() => 0);
  data.atoms.forEach(([kind, ...where], atom) => {
    const [isTrue, colour] = state.get(atom) || [];
    if (kind == "cells") {
      if (colour || isTrue) ring(where[0], colour || KNOWN);
    } else if (["join", "arc", "link"].includes(kind)) {
      if (state.has(atom)) drawLink(kind, where, isTrue, colour);
    } else if (kind != "digit") drawInCell(kind, where[0], where[1], isTrue, colour, taken);
  });
}

const pages = document.querySelectorAll("section"), slider = document.querySelector("input");
const [back, forth, lineBack, lineForth] = document.querySelectorAll("button");
let page = 0, line = -1;
function show(wantedPage, wantedLine = -1) {
  pages[page].querySelector("[aria-current]")?.removeAttribute("aria-current");
  page = Math.max(0, Math.min(wantedPage, pages.length - 1));
  const items = pages[page].querySelectorAll("li");
  line = Math.max(-1, Math.min(wantedLine, items.length - 1));
  slider.value = page + 1;
  pages.forEach((each, index) => each.hidden = index != page);
  items[line]?.setAttribute("aria-current", "true");
  items[line]?.scrollIntoView({block: "nearest"});
  back.disabled = page == 0;
  forth.disabled = page == pages.length - 1;
  lineBack.disabled = line < 0;
  lineForth.disabled = line == items.length - 1;
  draw(page, line);
}
back.onclick = () => show(page - 1);
forth.onclick = () => show(page + 1);
lineBack.onclick = () => show(page, line - 1);
lineForth.onclick = () => show(page, line + 1);
slider.oninput = () => show(slider.value - 1);
pages.forEach((each, index) =>
  each.querySelectorAll("li").forEach((item, k) => item.onclick = () => show(index, k)));
onkeydown = event => {
  const move = {ArrowLeft: [page - 1], ArrowRight: [page + 1],
    ArrowUp: [page, line - 1], ArrowDown: [page, line + 1]}[event.key];
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(...move);
};
document.querySelector("nav").hidden = document.querySelector("figcaption").hidden = false;
// An address that ends in #12.3 opens at line 3 of step 12.
const [wantedStep, wantedLine] = location.hash.slice(1).split(".");
show([...pages].findIndex(each => each.id == wantedStep), (+wantedLine || 0) - 1);
"""
