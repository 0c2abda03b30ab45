"use strict";
// Draws frames that were computed beforehand. Users' text only ever becomes text nodes.
const game = JSON.parse(document.getElementById("game").textContent);
const frames = game.frames;
// A broken game has one position beyond its frames: the problem.
const last = frames.length - (game.problem ? 0 : 1);
const RING = [1, 2, 3, 8, null, 4, 7, 6, 5];
const CHART = { width: 320, height: 110, left: 34, pad: 7 };
const byId = (id) => document.getElementById(id);
const buttons = [];
let position = 0;
let timer = null;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function card(color, fresh = false) {
  const { code, name, value, face, ink } = game.cards[color];
  const element = make("span", fresh ? "card fresh" : "card", code);
  Object.assign(element.style, { background: face, color: ink });
  element.dataset.value = value ?? "";
  element.title = name;
  return element;
}

function playerName(tag, seat) {
  const element = make(tag, "name", game.players[seat].name);
  element.style.color = game.players[seat].paint;
  return element;
}

function place(frame, row) {
  if (row === null) {
    return Object.assign(make("div", "place", make("span", "card", frame.draw), "to draw"), { id: "draw" });
  }
  const refilled = frame.refilled.includes(row);
  const cards = frame.rows[row - 1].map((color, index, all) => card(color, refilled && index === all.length - 1));
  const element = make("div", `place ${frame.taken === row ? "taken" : refilled ? "refilled" : ""}`, ...cards);
  element.dataset.row = row;
  return element;
}

function seatRow(seat, index) {
  const figure = (field, ...before) =>
    make("td", seat.changed.includes(field) ? `${field} changed` : field, ...before, seat[field] ?? "–");
  const name = playerName("td", index);
  name.dataset.mark = seat.mark;
  const hand = make("td", "cards", ...seat.cards.map((color, at) => card(color, seat.fresh.includes(at))));
  const blockade = figure("blockade", ...(seat.top ? [card(seat.top)] : []));
  return make("tr", "", name, figure("hand"), hand, blockade, figure("pile"), figure("score"));
}

function chartX(step) {
  const share = Math.min(step, frames.length - 1) / Math.max(1, frames.length - 1);
  return CHART.left + share * (CHART.width - CHART.left - CHART.pad);
}

function drawChart(id, rows, low, high, unit) {
  const y = (value) => CHART.pad + ((high - value) / (high - low || 1)) * (CHART.height - 2 * CHART.pad);
  const svg = shape("svg", { viewBox: `0 0 ${CHART.width} ${CHART.height}`, role: "img" });
  for (const level of new Set([low, high])) {
    svg.append(shape("line", { x1: CHART.left, x2: CHART.width, y1: y(level), y2: y(level) }));
    svg.append(shape("text", { x: CHART.left - 2, y: y(level) + 3 }, level + unit));
  }
  game.players.forEach(({ name, paint }, seat) => {
    const points = rows.flatMap((row, step) => (row ? [`${chartX(step)},${y(row[seat])}`] : []));
    svg.append(shape("polyline", { points: points.join(" "), stroke: paint }, shape("title", {}, name)));
  });
  svg.append(shape("line", { class: "now", y1: 0, y2: CHART.height }));
  svg.addEventListener("click", (event) => {
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    go(Math.round(((x - chartX(0)) / (chartX(last) - chartX(0) || 1)) * (frames.length - 1)));
  });
  byId(id).append(svg);
}

function listMoves() {
  const add = (text, className) => {
    const step = buttons.length;
    buttons.push(make("button", className, text));
    buttons[step].addEventListener("click", () => go(step));
    return buttons[step];
  };
  let turn = null;
  for (const frame of frames) {
    const button = add(frame.brief, frame.advice ? "costly" : "");
    if (frame.actor === null) {
      byId("moves").append(make("li", "aside", button));
      turn = null;
    } else if (frame.turn || !turn) {
      turn = make("li", "", make("span", "turn", frame.turn ?? ""), playerName("b", frame.actor), button);
      byId("moves").append(turn);
    } else {
      turn.append(button);
    }
  }
  if (game.problem) {
    byId("moves").append(make("li", "aside", add(`✗ ${game.later[0] ?? "problem"}`, "broken")));
    for (const line of game.later.slice(1)) byId("moves").append(make("li", "aside", line));
  }
}

function go(step) {
  buttons[position].removeAttribute("aria-current");
  position = Math.max(0, Math.min(step, last));
  const atProblem = position === frames.length;
  const frame = frames[Math.min(position, frames.length - 1)];
  byId("ring").replaceChildren(...RING.map((row) => place(frame, row)));
  byId("seats").tBodies[0].replaceChildren(...frame.seats.map(seatRow));
  const blocked = frame.blocked.length ? [make("span", "blocked", "Blocked:"), ...frame.blocked.map((color) => card(color))] : [];
  byId("status").replaceChildren(frame.status, ...blocked);
  const advice = frame.advice && !atProblem ? [" ", make("span", "advice", frame.advice)] : [];
  byId("sentence").replaceChildren(atProblem ? game.problem : frame.sentence, ...advice);
  byId("sentence").className = atProblem ? "broken" : "";
  byId("step").value = atProblem ? "problem" : `${position} / ${frames.length - 1}`;
  byId("slider").value = position;
  for (const line of document.querySelectorAll(".now")) {
    line.setAttribute("x1", chartX(position));
    line.setAttribute("x2", chartX(position));
  }
  buttons[position].setAttribute("aria-current", "step");
  // Only the list scrolls, so that a phone keeps the table in sight.
  byId("moves").scrollTop = buttons[position].offsetTop - byId("moves").clientHeight / 2;
  if (timer && position === last) playOrPause();
}

function goByTurn(by) {
  const ends = [0, ...frames.flatMap((frame, step) => (frame.turn ? [step - 1] : [])), last];
  go((by > 0 ? ends.find((end) => end > position) : ends.findLast((end) => end < position)) ?? position);
}

function playOrPause() {
  if (!timer && position === last) go(0);
  timer = timer ? clearInterval(timer) : setInterval(() => go(position + 1), 900);
  byId("play").textContent = timer ? "Pause" : "Play";
}

const commands = {
  first: () => go(0),
  back: () => go(position - 1),
  play: playOrPause,
  on: () => go(position + 1),
  last: () => go(last),
};
const keys = {
  Home: commands.first,
  ArrowLeft: commands.back,
  " ": commands.play,
  ArrowRight: commands.on,
  End: commands.last,
  ArrowUp: () => goByTurn(-1),
  ArrowDown: () => goByTurn(1),
};
for (const [id, command] of Object.entries(commands)) byId(id).addEventListener("click", command);
byId("slider").max = last;
byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  if (keys[event.key] && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    keys[event.key]();
  }
});

let touched = null;
byId("table").addEventListener("touchstart", (event) => (touched = event.touches[0]), { passive: true });
byId("table").addEventListener("touchend", (event) => {
  const across = event.changedTouches[0].clientX - touched.clientX;
  const down = event.changedTouches[0].clientY - touched.clientY;
  if (Math.abs(across) > Math.max(40, Math.abs(down))) go(position - Math.sign(across));
});

const scores = frames.map((frame) => frame.seats.map((seat) => seat.score));
byId("title").textContent = game.title;
byId("ring").hidden = byId("scores").hidden = !game.hasMoves;
byId("chances").hidden = !frames.some((frame) => frame.chances);
if (game.caveat) byId("chances").firstElementChild.append(`. ${game.caveat}`);
drawChart("scores", scores, Math.min(...scores.flat()), Math.max(0, ...scores.flat()), "");
drawChart("chances", frames.map((frame) => frame.chances), 0, 100, "%");
listMoves();
go(game.hasMoves ? 0 : last);
