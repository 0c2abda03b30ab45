// The set-up of a game, its count, and its names. Each hands an order to `send`, which gives back a refusal or nothing.
// What is typed so far is a form's draft, with which the form can be opened again.
const forms = (() => {
  const { byId, make } = table;
  const { UNKNOWN, button, labelled } = parts;
  const ROWS = Array.from({ length: facts.rows }, (_, index) => index + 1);
  const HEADS = { pile: say("output.pile"), hand: say("output.hand"), score: say("output.score") };
  const fieldsIn = (id) => [...byId(id).querySelectorAll("input")];
  const typedIn = (id) => fieldsIn(id).map((input) => input.value.trim());
  let opening = [];
  // While the figures of a game without moves are asked for: which.
  let alone = null;

  function nameField(name, seat) {
    const input = Object.assign(make("input", ""), { value: name, maxLength: facts.longestName, autocomplete: "off" });
    input.placeholder = `${say("phone.name")} ${seat + 1}`;
    return labelled(input, input.placeholder);
  }

  function listPlayers(names) {
    const item = (name, seat) => {
      const input = nameField(name, seat);
      const without = () => typedIn("players").filter((_, other) => other !== seat);
      const movedUp = () => [...without().slice(0, seat - 1), input.value, ...without().slice(seat - 1)];
      const up = labelled(button("", () => listPlayers(movedUp()), "↑"), say("phone.move-up"));
      const remove = labelled(button("", () => listPlayers(without()), "×"), say("phone.remove"));
      up.disabled = seat === 0;
      remove.disabled = names.length <= facts.fewest;
      return make("li", `p${seat}`, input, up, remove);
    };
    byId("players").replaceChildren(...names.map(item));
    byId("add-player").disabled = names.length >= facts.most;
  }

  function listOpening(at) {
    const name = (index, card) => {
      opening[index] = card;
      listOpening((index + 1) % ROWS.length);
    };
    parts.cardPicker(byId("opening-slots"), byId("opening-palette"), { rows: ROWS, named: opening, at, choose: listOpening, name });
  }

  function submitting(form, act) {
    const alert = form.querySelector("[role=alert]");
    alert.hidden = true;
    form.onsubmit = async (event) => {
      event.preventDefault();
      const refusal = await act();
      alert.textContent = refusal || "";
      alert.hidden = !refusal;
    };
  }

  // A box stands for the rule's unusual setting, and a start event names only those.
  function typedStart() {
    const unusual = fieldsIn("house-rules").filter((box) => box.checked);
    const rules = Object.fromEntries(unusual.map((box) => [box.name, !JSON.parse(box.dataset.usual)]));
    return { players: typedIn("players"), rules, rows: opening, date: byId("date").value };
  }

  // `known` is a start event: that of the last game, or what the command line said of the next.
  function setUp(known, { warning, canClose }, send) {
    listPlayers([...known.players, ...Array(facts.fewest).fill("")].slice(0, Math.max(facts.fewest, known.players.length)));
    for (const box of fieldsIn("house-rules")) box.checked = box.name in (known.rules || {});
    byId("house-rules").open = fieldsIn("house-rules").some((box) => box.checked);
    byId("date").value = known.date;
    opening = ROWS.map((row) => (known.rows || [])[row - 1] || UNKNOWN);
    byId("opening").open = opening.some((card) => card !== UNKNOWN);
    listOpening(0);
    byId("warning").hidden = !warning;
    byId("warning").textContent = warning || "";
    byId("set-up").querySelector(".closes").hidden = !canClose;
    const order = () => ({ type: "begin", ...typedStart(), players: typedIn("players").filter(Boolean) });
    submitting(byId("set-up-form"), () => send(order()));
    for (const kind of ["counts", "scores"]) {
      byId(`${kind}-alone`).onclick = () => {
        if (byId("set-up-form").reportValidity()) count(order().players, [], ({ figures }) => send({ ...order(), figures }), kind);
      };
    }
    parts.open("set-up");
  }

  // The piles are left empty, since a count that is only confirmed would check nothing.
  function count(names, hands, send, kind = null) {
    const isScores = kind === "scores";
    const fields = isScores ? ["score"] : ["pile", "hand"];
    // The keypad for digits alone has no minus.
    const keypad = isScores ? { min: -999 } : { min: 0, inputMode: "numeric" };
    const cell = (seat) => (field) => {
      const value = field === "hand" ? (hands[seat] ?? "") : "";
      const input = Object.assign(make("input", field), { type: "number", value, max: 999, required: true, ...keypad });
      return make("td", "", labelled(input, `${names[seat]}: ${HEADS[field]}`));
    };
    const row = (_, seat) => make("tr", "", make("th", "", table.playerName(names, seat)), ...fields.map(cell(seat)));
    byId("counts").replaceChildren(...names.map(row));
    byId("count-heads").replaceChildren(make("td", ""), ...fields.map((field) => make("th", "", HEADS[field])));
    byId("count-title").textContent = isScores ? say("phone.final-scores") : say("phone.count");
    byId("save-count").textContent = isScores ? say("phone.save-scores") : say("phone.save-count");
    byId("count-hint").hidden = isScores;
    const typed = (field, seat) => Number(byId("counts").rows[seat].querySelector(`.${field}`).value);
    const each = (figure) => Object.fromEntries(names.map((name, seat) => [name, figure(seat)]));
    const result = () => ({ type: "result", scores: each((seat) => typed("score", seat)) });
    const tally = () => ({ type: "tally", counts: each((seat) => ({ pile: typed("pile", seat), hand: typed("hand", seat) })) });
    submitting(byId("count-form"), () => send({ type: "counted", figures: isScores ? result() : tally() }));
    alone = kind;
    parts.onClose("count", () => parts.open(kind && "set-up"));
    parts.open("count");
  }

  function rename(names, send) {
    byId("seated").replaceChildren(...names.map((name, seat) => make("li", `p${seat}`, nameField(name, seat))));
    submitting(byId("names-form"), () => send({ type: "rename", players: typedIn("seated") }));
    parts.open("names");
  }

  function draft() {
    const { sheet } = document.body.dataset;
    if (sheet === "set-up") return { start: typedStart() };
    if (sheet === "count" && alone) return { start: typedStart(), opener: `${alone}-alone`, sheet, typed: typedIn(sheet) };
    return sheet === "count" || sheet === "names" ? { opener: `open-${sheet}`, sheet, typed: typedIn(sheet) } : {};
  }

  // A draft's `start` is for the caller to set up first.
  function restore({ opener, sheet, typed }) {
    if (!opener) return;
    byId(opener).onclick();
    typed.forEach((value, place) => (fieldsIn(sheet)[place].value = value));
  }

  byId("add-player").onclick = () => listPlayers([...typedIn("players"), ""]);
  byId("next-begins").onclick = () => listPlayers([...typedIn("players").slice(1), typedIn("players")[0]]);

  return { setUp, count, rename, draft, restore };
})();
