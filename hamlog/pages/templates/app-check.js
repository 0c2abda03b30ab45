// Checking files: their verdicts, and the questions, repairs and replays that go with them.
const check = (() => {
  const { byId, make } = table;
  const { button, question } = parts;
  const AT_ONCE = 30;
  const SEARCHED_UNASKED = 3;
  const paragraphs = (className, texts) => texts.map((text) => make("p", className, text));

  // Shows that the worker is busy, and then what `draw` makes of its answer, or why there is none.
  function awaited(request, draw) {
    const place = make("div", "stack", make("p", "faint", say("browser.working")));
    carrier.ask(request).then(
      (found) => place.replaceChildren(...draw(found)),
      (error) => place.replaceChildren(make("p", "notice fault", error.told)),
    );
    return place;
  }

  // For a request that changes the held files.
  const change = (request, then) => carrier.ask(request).then(then, (error) => parts.drop(error.told));

  function finding({ text, code, line, quote, answers }, file, redraw) {
    const answer = (one) => button("wide way", () => change({ path: "settle", file, body: one.value }, redraw), one.text);
    const level = code === "doubtful" ? "doubt" : code ? "fault" : "good";
    const quoted = quote ? [make("pre", "", `${line} | ${quote}`)] : [];
    return make("div", "stack", make("p", `notice ${level}`, text), ...quoted, ...answers.map(answer));
  }

  function repairs(file, game, redraw) {
    const mend = ({ value }) => change({ path: "mend", file, game, body: value }, redraw);
    const confirm = (one) => {
      const yes = button("wide main", () => mend(one), say("browser.mend"));
      question(say("browser.mend"), make("p", "repair", one.text), make("p", "", say("browser.really-mend")), yes);
      parts.onClose("question", () => parts.open("verdicts"));
    };
    return awaited({ path: "repairs", file, game }, ({ remarks, repairs, can_mend }) => [
      ...paragraphs("", remarks),
      ...repairs.map((one) => (can_mend ? button("wide way repair", () => confirm(one), one.text) : make("p", "notice repair", one.text))),
    ]);
  }

  function card(file, { number, findings, remarks, warnings, has_replay, can_repair }, searches, redraw) {
    const search = button("wide", () => search.replaceWith(repairs(file, number, redraw)), say("phone.find-slip"));
    const replay = () => viewer.show(say("browser.replay"), "verdicts", { path: "replay", file, game: number }, (page) => [page, "game.html"]);
    return make(
      "article",
      "stack",
      ...findings.map((one) => finding(one, file, redraw)),
      ...paragraphs("notice doubt", warnings),
      ...paragraphs("faint", remarks),
      ...(can_repair ? [searches() ? repairs(file, number, redraw) : search] : []),
      ...(has_replay ? [button("wide replay", replay, say("browser.replay"))] : []),
    );
  }

  // So many at a time.
  function someOf(cards, draw) {
    const more = button("wide", () => more.replaceWith(...someOf(cards.slice(AT_ONCE), draw)), `${say("browser.more")} (${cards.length - AT_ONCE})`);
    return [...cards.slice(0, AT_ONCE).map(draw), ...(cards.length > AT_ONCE ? [more] : [])];
  }

  // Each file has its `name` in the worker, and the one that is `shown`. Its games with a problem come first.
  function show(files, notices = []) {
    let searched = 0;
    const redraw = () => show(files);
    const isValid = (one) => !one.findings[0].code;
    const section = ({ name, shown }) => [
      make("h3", "", make("bdi", "", shown)),
      awaited({ path: "verdicts", file: name }, (cards) => [
        cards.length > 1 ? make("p", "", `${say("browser.valid-games")} ${cards.filter(isValid).length} / ${cards.length}`) : "",
        ...someOf(cards.sort((one, other) => isValid(one) - isValid(other)), (one) => card(name, one, () => searched++ < SEARCHED_UNASKED, redraw)),
      ]),
    ];
    byId("verdicts").querySelector(".body").replaceChildren(...notices, ...someOf(files, section).flat());
    parts.open("verdicts");
  }

  function askAboutClash(clash) {
    return new Promise((resolve) => {
      const ways = [button("wide", () => resolve("replace"), say("browser.replace")), button("wide", () => resolve("both"), say("browser.keep-both"))];
      question(say("browser.check"), make("p", "notice doubt", clash), ...ways);
      parts.onClose("question", () => resolve(null));
    });
  }

  async function add(picked) {
    const [files, notices] = [[], []];
    navigator.storage?.persist();
    for (const file of picked) {
      const note = (level, text) => notices.push(make("p", `notice ${level}`, make("bdi", "", file.name), `: ${text}`));
      show([], [make("p", "faint", say("browser.working"))]);
      try {
        let added = await carrier.ask({ path: "add" }, file);
        const on_clash = added.clash && (await askAboutClash(added.clash));
        if (on_clash) added = await carrier.ask({ path: "add", on_clash }, file);
        if (added.remark) note("doubt", added.remark);
        files.push(...(added.files || []));
      } catch (error) {
        note("fault", error.told);
      }
    }
    if (files.length || notices.length) show(files, notices);
    else home.open();
  }

  return { awaited, change, finding, show, add };
})();
