// The scorekeeper's table. Every button carries an action that the computer offered, and sends it back.
const recorder = (() => {
  const { byId, make } = table;
  const { UNKNOWN, button, offered, labelled, colorButton, question } = parts;
  const ALWAYS_ASK = "always ask for cards";
  const DRAFT = `draft ${link.place}`;
  let view = null;
  // While an earlier table is shown: the `view` of it, its `step`, and the `type` of order for it.
  let earlier = null;
  // While new cards are named: the `cards` so far, and the place `at` which the next one goes.
  let naming = null;
  // After a correction: the bookmarks `before` and `after` it, so that Undo takes back all of it.
  let corrected = null;
  let drawn = null;
  const shown = () => (earlier ? earlier.view : view);

  // Gives the answer, once it is drawn. The `tap` is the button that asked for the order.
  async function send(order, seen = view.desk.bookmark, tap = parts.tapped()) {
    if (link.isSending()) return parts.drop(say("phone.still-sending"));
    parts.goOn();
    const answer = await link.send({ seen, ...order }, tap);
    if (answer.view) {
      view = answer.view;
      earlier = null;
    }
    return { ...answer, tap };
  }

  async function carryOut(order, seen, tap) {
    const answer = await send(order, seen, tap);
    if (!answer) return;
    const details = view && view.desk.details;
    const asksForCards = order.type === "enter" && !answer.refusal && byId("always-ask").checked;
    naming = asksForCards && details && details.rows.length ? startNaming(details) : null;
    if (answer.refusal) explain(answer, order);
    else parts.open(null);
    if (view) draw();
    return answer;
  }

  async function correct(order, before = view.desk.bookmark) {
    const answer = await carryOut(order, before);
    if (answer && !answer.refusal && view.desk.bookmark !== before) corrected = { before, after: view.desk.bookmark };
    return answer;
  }

  async function undo() {
    const to = corrected && corrected.after === view.desk.bookmark ? corrected.before : null;
    const said = to ? say("recording.correction-undone") : view.desk.undone;
    const answer = await carryOut({ type: "undo", to });
    if (answer) corrected = null;
    if (answer && !answer.refusal) parts.toast(said);
  }

  // Gives null, and says so, where the tap could not be answered.
  async function ask(path, parameters) {
    const found = await link.ask(path, parameters);
    if (!found) parts.drop(say("phone.offline"));
    return found;
  }

  // For a form, which stays open to show a refusal, unless the table has moved on.
  function fromForm() {
    const seen = view.desk.bookmark;
    return async (order) => {
      const answer = await send(order, seen);
      if (!answer) return null;
      if (answer.refusal && view.desk.bookmark === seen) return answer.refusal;
      if (answer.refusal) explain(answer, order);
      else parts.open(null);
      draw();
      return null;
    };
  }

  const act = (action) => (earlier ? correct({ type: earlier.type, step: earlier.step, action }) : carryOut({ type: "enter", action }));

  // Fills the sheet's place for it with what a search finds, when it has.
  function searching(search, heading, ifNone) {
    const seen = view.desk.bookmark;
    const place = make("div", "ways", make("p", "faint", say("recording.searching")));
    const way = ({ question, events }) => button("wide way", () => carryOut({ type: "rewrite", events }, seen), question);
    search.then((found) => {
      if (!found) place.replaceChildren(say("phone.offline"));
      else place.replaceChildren(...(found.length ? [make("h3", "", heading), ...found.map(way)] : [ifNone]));
    });
    return place;
  }

  function askWhoGave(refusal, givers, order) {
    const answer = ({ label, action }) => button("wide", () => correct({ ...order, gave: [...(order.gave || []), action.giver] }), make("bdi", "", label));
    question(say("entry.who-gives"), make("p", "notice doubt", refusal), ...givers.map(answer));
  }

  function explain({ refusal, is_forbidden, givers = [], tap }, order) {
    if (givers.length) return askWhoGave(refusal, givers, order);
    const search = () => link.ask("ways-out", {}, { seen: view.desk.bookmark, ...order });
    const ways = is_forbidden ? [searching(search(), say("phone.all-the-same"), order.type === "enter" ? say("recording.no-way-out") : "")] : [];
    question(`${say("phone.not-entered")}: ${tap}`, make("p", "notice fault", refusal), ...ways);
  }

  const offer = (element, { label, is_legal }) => offered(labelled(element, label), is_legal);
  const layButton = (one) => offer(colorButton(one.action.color, () => act(one.action), `×${one.action.count}`), one);
  const nameButton = (one) => offered(button("wide", () => act(one.action), make("bdi", "", one.label)), one.is_legal);

  function score() {
    const { scores } = shown().desk.actions;
    if (scores.length > 1 && scores[0].is_legal) question(say("entry.who-gives"), ...scores.map(nameButton));
    else act(scores[0].action);
  }

  async function showOthers() {
    const found = await ask("others", earlier ? { step: earlier.step } : {});
    if (!found || !found.blocks) return;
    const ofColor = (color) => make("div", "colors wrapping", ...found.blocks.filter((one) => one.action.color === color).map(layButton));
    const foul = (one) => offer(colorButton(one.action.color, () => act(one.action)), one);
    question(
      say("phone.other-title"),
      make("p", "faint", say("phone.other-hint")),
      make("h3", "", say("phone.foul")),
      make("div", "colors fouls", ...found.fouls.map(foul)),
      make("h3", "", say("phone.score-from")),
      make("div", "givers", ...found.scores.map(nameButton)),
      make("h3", "", say("phone.lay-cards")),
      ...parts.COLORS.map(ofColor),
    );
  }

  async function showMoves() {
    const moves = await ask("moves");
    if (!moves) return;
    const buttons = moves.map((move) => button("wide way", () => showMove(move), move.label));
    question(say("phone.moves"), ...(moves.length ? buttons : [make("p", "", say("phone.no-moves"))]));
  }

  // Shows the table on which that step was played.
  async function goBack(type, step, isForCards = false) {
    const then = await ask("view", { step });
    if (!then || then.desk.bookmark !== view.desk.bookmark) return;
    earlier = { view: then, step, type };
    naming = isForCards ? { ...startNaming(then.desk.details), at: 0 } : null;
    parts.open(null);
    parts.catchBack();
    draw();
  }

  function showMove({ step, label, has_cards }) {
    const remove = button("wide main", () => correct({ type: "change", step, action: null }), say("phone.delete"));
    const keep = button("wide", () => parts.open(null), say("phone.cancel"));
    question(
      label,
      button("wide", () => goBack("change", step), say("phone.change")),
      ...(has_cards ? [button("wide", () => goBack("change", step, true), say("phone.change-cards"))] : []),
      button("wide", () => goBack("insert", step), say("phone.insert")),
      button("wide", () => question(label, make("p", "", say("phone.really-delete")), remove, keep), say("phone.delete")),
    );
  }

  function showRepairs() {
    const ways = searching(link.ask("repairs"), say("phone.which-is-true"), say("recording.no-way-out"));
    question(say("phone.find-slip"), make("p", "notice fault", view.table.problem), ways);
  }

  function startNaming({ step, action, rows, spent }) {
    const cards = action.refill || rows.map(() => UNKNOWN);
    return { step, action, rows, spent, cards: [...cards], written: String(cards), at: Math.max(0, cards.indexOf(UNKNOWN)) };
  }

  // The take is on disk already. Its cards follow in one entry, with the last of them or with "Done".
  function finishNaming() {
    const { step, action, cards, written } = naming;
    if (String(cards) !== written) return (earlier ? correct : carryOut)({ type: "change", step, action: { ...action, refill: cards } });
    naming = earlier = null;
    draw();
    return null;
  }

  // The next take ends the naming of the last one's cards.
  async function take(action) {
    const answer = naming && (await finishNaming());
    if (!(answer && answer.refusal)) act(action);
  }

  function drawNaming() {
    const choose = (at) => {
      naming.at = at;
      drawNaming();
    };
    const name = (at, card) => {
      naming.cards[at] = card;
      if (at + 1 < naming.rows.length) return choose(at + 1);
      drawNaming();
      finishNaming();
    };
    parts.cardPicker(byId("slots"), byId("palette"), { ...naming, named: naming.cards, choose, name });
  }

  function detailButtons(details) {
    const { step, action, rows, sets } = details;
    const name = () => {
      naming = startNaming(details);
      draw();
    };
    if (rows.length) return [button("new-cards", name, say("phone.new-cards"), ...(action.refill || rows.map(() => UNKNOWN)).map(parts.card))];
    return sets.map((one) => {
      const element = offer(colorButton(action.color, () => carryOut({ type: "change", step, action: one.action }), `×${one.action.count}`), one);
      element.setAttribute("aria-pressed", String(one.action.count === action.count));
      return element;
    });
  }

  function drawTable({ table: { names, frame }, desk: { actions } }) {
    table.draw(names, frame, drawn && drawn.seats.length === names.length ? drawn : frame);
    drawn = frame;
    byId("phone").classList.toggle("no-rows", !frame.rows.length);
    if (!actions || (naming && earlier)) return;
    for (const place of document.querySelectorAll(".place[data-row]")) {
      const one = actions.takes[place.dataset.row - 1];
      place.classList.toggle("empty", !place.children.length);
      place.append(offer(button("take", () => take(one.action)), one));
    }
  }

  function drawNews({ table: { frame, problem }, desk }) {
    const details = earlier ? null : desk.details;
    const title = earlier && `${earlier.type === "insert" ? say("phone.before") : say("phone.instead")} ${desk.move}`;
    const told = title || problem || (details ? details.told : frame.sentence);
    byId("sentence").textContent = [told, ...(earlier ? [] : desk.warnings)].join(" ");
    byId("sentence").className = earlier ? "earlier" : problem ? "broken" : "";
    byId("details").replaceChildren(...(details ? detailButtons(details) : []));
  }

  function draw() {
    const { table: { frame, problem }, desk } = shown();
    const { actions } = desk;
    if (frame) {
      drawTable(shown());
      drawNews(shown());
    }
    if (naming) drawNaming();
    byId("lays").replaceChildren(...(actions ? actions.lays.map(layButton) : []));
    offered(byId("score"), Boolean(actions) && actions.scores[0].is_legal);
    byId("undo").disabled = !desk.undone;
    byId("redo").disabled = !desk.can_redo;
    byId("open-count").textContent = desk.is_counted ? say("phone.count-again") : say("phone.count");
    byId("open-count").classList.toggle("main", !desk.is_counted);
    byId("next-game").classList.toggle("main", desk.is_counted && !problem);
    const visible = {
      naming,
      news: !naming,
      bar: !naming,
      lays: actions && !naming,
      score: actions,
      "open-others": actions,
      ending: !desk.is_open && !earlier,
      "find-slip": problem && desk.undone,
      "open-count": desk.is_finished,
      undo: !earlier,
      "open-menu": !earlier,
      "open-names": desk.start,
      "leave-step": earlier,
    };
    for (const [id, isVisible] of Object.entries(visible)) byId(id).hidden = !isVisible;
    byId("phone").dataset.bookmark = desk.bookmark;
  }

  function warning() {
    const { desk, table } = view;
    if (!desk.start || !desk.undone) return table.problem;
    if (table.problem) return `${say("phone.does-not-count")} ${table.problem}`;
    return desk.is_open ? say("phone.unfinished") : null;
  }

  function setUp(typed = null, said = warning()) {
    const known = typed || { ...(view.next_game || { ...view.desk.start, rows: null }), date: view.day };
    forms.setUp(known, { warning: said, canClose: Boolean(view.table.frame) }, fromForm());
  }

  // What is half entered outlasts a reload and a change of language, as long as the table stays the same.
  function keepDraft() {
    if (!view || carrier.isAway()) return;
    const back = earlier && { type: earlier.type, step: earlier.step };
    link.stored("sessionStorage", DRAFT, { bookmark: view.desk.bookmark, back, naming, corrected, form: forms.draft() });
  }

  async function restoreDraft() {
    const draft = link.stored("sessionStorage", DRAFT);
    link.stored("sessionStorage", DRAFT, null);
    if (!draft || draft.bookmark !== view.desk.bookmark) return;
    if (draft.back) await goBack(draft.back.type, draft.back.step);
    ({ naming, corrected } = draft);
    draw();
    if (draft.form.start) setUp(draft.form.start);
    forms.restore(draft.form);
  }

  function showNews(news) {
    const gist = ({ desk, table }) => JSON.stringify([desk.bookmark, table]);
    const movedOn = view && gist(view) !== gist(news);
    const isGone = view && view.desk.start && !news.desk.bookmark;
    const isFirst = !view;
    view = news;
    if (movedOn) parts.freeze();
    if (movedOn || isFirst) {
      earlier = naming = null;
      parts.open(null);
    }
    draw();
    if ((isFirst || movedOn) && view.next_game) setUp(null, isGone ? say("phone.log-gone") : warning());
    if (isFirst) restoreDraft();
  }

  const commands = {
    score,
    undo,
    redo: () => carryOut({ type: "redo" }),
    named: finishNaming,
    "open-others": showOthers,
    "open-menu": () => parts.open("menu"),
    "open-moves": showMoves,
    "open-count": () => forms.count(view.desk.start.players, view.table.frame.seats.map((seat) => seat.hand), fromForm()),
    "open-names": () => forms.rename(view.desk.start.players, fromForm()),
    "find-slip": showRepairs,
    "next-game": setUp,
    "new-game": setUp,
    "leave-step": () => {
      earlier = naming = null;
      draw();
    },
  };
  for (const [id, command] of Object.entries(commands)) byId(id).onclick = () => view && command();
  addEventListener("pagehide", keepDraft);
  document.addEventListener("visibilitychange", keepDraft);
  byId("always-ask").checked = Boolean(link.stored("localStorage", ALWAYS_ASK));
  byId("always-ask").onchange = (event) => link.stored("localStorage", ALWAYS_ASK, event.target.checked);

  // An order that a reload cut short is sent again first.
  function begin() {
    const unsent = link.unsent();
    view = null;
    if (unsent) carryOut(unsent.order, unsent.order.seen, unsent.tap);
    link.follow(showNews);
  }
  if (!carrier.isAway()) begin();

  return { begin };
})();
