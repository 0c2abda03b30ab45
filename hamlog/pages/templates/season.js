// The page reads well without this. It adds a player's own games, the replays, and the choice of a line in the chart.
document.documentElement.classList.add("scripted");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [career, replay, sorry] = ["career", "replay", "sorry"].map((id) => document.getElementById(id));
const replays = replay ? JSON.parse(document.getElementById("replays").textContent) : {};
const evenings = all("#games details");

const PAINTS = {{ player_paint | length }};
const LABEL_HEIGHT = 17;

// Only the first lines have a color of their own. Any other borrows one that no picked line has.
function paintPicked(within) {
  const lines = all("polyline.picked", within).map((line) => Number(line.dataset.line));
  const free = [...Array(PAINTS).keys()].filter((paint) => !lines.includes(paint));
  const borrowers = lines.filter((line) => line >= PAINTS).reverse();
  for (const part of all(".tag, polyline, .legend .badge", within)) {
    const line = Number(part.closest("[data-line]").dataset.line);
    const paint = line < PAINTS ? line : free[borrowers.indexOf(line)];
    for (let other = 0; other < PAINTS; other++) part.classList.toggle(`p${other}`, other === paint);
  }
}

// Each label stands above its line's end, or as much lower as it takes to clear the one before.
function spreadLabels(within) {
  const height = within.querySelector(".chart > svg").getBoundingClientRect().height;
  const tags = all(".tag.picked", within).sort((one, other) => one.dataset.end - other.dataset.end);
  let top = LABEL_HEIGHT / 2;
  for (const [index, tag] of tags.entries()) {
    const lowest = height - (tags.length - 1 - index) * LABEL_HEIGHT;
    const y = Math.max(top, Math.min((height * tag.dataset.end) / 100 - 10, lowest));
    tag.querySelector("text").setAttribute("y", y);
    top = y + LABEL_HEIGHT;
  }
}

function pick(line, within) {
  for (const part of all(`[data-line="${line}"]`, within)) part.classList.toggle("picked");
  paintPicked(within);
  spreadLabels(within);
}

for (const button of all(".legend button")) {
  button.disabled = false;
  button.ariaPressed = false;
  button.addEventListener("click", () => {
    pick(button.dataset.line, button.closest(".panel"));
    button.ariaPressed = button.classList.contains("picked");
  });
}

addEventListener("resize", () => all(".panel:has(.tag.picked)").forEach(spreadLabels));
addEventListener("beforeprint", () => evenings.forEach((evening) => (evening.open = true)));

function copyOf(element) {
  const copy = element.cloneNode(true);
  for (const part of [copy, ...all("[id]", copy)]) part.removeAttribute("id");
  for (const part of all(".picked", copy)) part.classList.remove("picked");
  return copy;
}

const boxed = (className, content) => {
  const box = Object.assign(document.createElement("div"), { className });
  box.append(content);
  return box;
};

// A player's form, line and games are all on the page already, and are only gathered here.
function showCareer(card) {
  const name = `.scores a[href="#${card.id}"]`;
  const parts = [boxed("forms", copyOf(card))];
  const chart = document.querySelector(`#ratings .tag[data-line="${card.dataset.player}"]`)?.closest(".chart");
  if (chart) parts.push(boxed("panel", copyOf(chart)));
  for (const evening of evenings.filter((evening) => evening.querySelector(name)).map(copyOf)) {
    for (const game of all(".games > li", evening)) {
      const own = game.querySelector(name);
      own ? own.parentElement.classList.add("own") : game.remove();
    }
    parts.push(Object.assign(evening, { open: true }));
  }
  career.lastElementChild.replaceChildren(...parts);
  career.dataset.of = card.id;
  career.ariaLabel = card.querySelector("bdi").textContent;
  if (!career.open) career.showModal();
  if (chart) pick(card.dataset.player, parts[1]);
  career.scrollTop = history.state?.inCareer ?? 0;
}

async function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function apologize(why) {
  career.close?.();
  for (const text of all("p", sorry)) text.hidden = text.id !== why;
  sorry.hidden = false;
}

async function showReplay(name, step) {
  if (!replays[name]) return apologize("no-such-replay");
  const address = location.hash;
  try {
    const game = await unpacked(replays[name]);
    if (location.hash !== address) return;
    if (!replay.open) replay.showModal();
    document.getElementById("player").focus();
    player.show(game, `#replay-${name}-step-`, step);
  } catch {
    replay.close?.();
    apologize("cannot-unpack");
  }
}

async function followAddress() {
  sorry.hidden = true;
  const [, name, step] = location.hash.match(/^#replay-([0-9a-f]+)(?:-step-(\d+))?$/) ?? [];
  if (name) return showReplay(name, step);
  if (replay) player.stop();
  if (replay?.open) replay.close();
  const target = document.getElementById(location.hash.slice(1));
  // A browser without dialogs follows the link to the player's form.
  if (target?.dataset.player && career.showModal) {
    if (!career.open || career.dataset.of !== target.id) showCareer(target);
    return;
  }
  if (career.open) career.close();
  if (target?.closest("details")) {
    target.closest("details").open = true;
    target.scrollIntoView();
  }
}

// Closing a replay is the browser's Back. A player's games close all the way, however many opponents led to them.
function leave() {
  const { depth, fromPage } = history.state ?? {};
  if (depth && replay?.open) return history.back();
  if (fromPage) return history.go(-depth);
  const link = document.querySelector(`#games a[href="${location.hash.replace(/-step-\d+$|[^\w#-]/g, "")}"].watch`);
  location.replace(`#${link?.closest("li").id ?? "standings"}`);
}

for (const button of all("#close, #leave")) button.addEventListener("click", leave);
for (const dialog of all("dialog")) {
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    leave();
  });
}
sorry.querySelector("button").addEventListener("click", () => (sorry.hidden = true));

// The place among a player's games is kept in the history, which lasts over a reload.
function goDeeper(address) {
  const state = career.open ? { ...history.state, inCareer: career.scrollTop } : { depth: 0, fromPage: true };
  if (career.open) history.replaceState(state, "");
  history.pushState({ depth: (state.depth ?? 0) + 1, fromPage: state.fromPage }, "", address);
}

// The page stays where it is behind a dialog, which following the link itself would not do.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a.name, a.watch");
  if (!link || !career.showModal || event.ctrlKey || event.metaKey || event.shiftKey) return;
  try {
    if (link.hash !== location.hash) goDeeper(link.hash);
  } catch {
    // Some previews forbid it, and the link then works as any other.
    return;
  }
  event.preventDefault();
  followAddress();
});
addEventListener("hashchange", followAddress);

// A browser keeps the scroll position over a reload, but not which evenings were open, so it lands elsewhere.
function keepPlace() {
  const open = Object.fromEntries(evenings.map((evening) => [evening.dataset.evening, evening.open]));
  sessionStorage.setItem(location.pathname, JSON.stringify({ open, top: scrollY, inCareer: career.scrollTop }));
}

function placeKept() {
  const isReturn = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
  try {
    const kept = JSON.parse(sessionStorage.getItem(location.pathname));
    addEventListener("pagehide", keepPlace);
    return isReturn ? kept : null;
  } catch {
    // A preview may have no storage.
    return null;
  }
}

const place = placeKept();
followAddress();
if (place) {
  // Next week's page has an evening that this reader has never folded.
  for (const evening of evenings) evening.open = place.open[evening.dataset.evening] ?? evening.open;
  if (career.open) career.scrollTop = place.inCareer;
  addEventListener("pageshow", () => scrollTo(0, place.top), { once: true });
}
