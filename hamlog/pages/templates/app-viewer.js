// A replay or the season: the very page that is sent round, in a frame.
const viewer = (() => {
  const { byId, make } = table;
  const { button } = parts;
  let address = null;

  function download(file) {
    const link = Object.assign(make("a", ""), { href: URL.createObjectURL(file), download: file.name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  // `unpack` makes of the worker's answer the page, its file's name, and whatever stands above it.
  function show(title, back, request, unpack) {
    const draw = (found) => {
      const [page, name, ...above] = unpack(found);
      const file = new File([page], name, { type: "text/html" });
      const share = button("", () => navigator.share({ files: [file] }).catch(() => {}), say("browser.share"));
      URL.revokeObjectURL(address);
      address = URL.createObjectURL(file);
      byId("page-tools").replaceChildren(button("", () => download(file), say("browser.save")), navigator.canShare?.({ files: [file] }) ? share : "");
      return [make("div", "stack above", ...above), Object.assign(make("iframe", ""), { src: address, title })];
    };
    byId("page-title").textContent = title;
    byId("page-tools").replaceChildren();
    byId("page").querySelector(".body").replaceChildren(check.awaited(request, draw));
    parts.onClose("page", () => {
      byId("page").querySelector(".body").replaceChildren();
      if (back) parts.open(back);
      else home.open();
    });
    parts.open("page");
  }

  function season(asked = "") {
    show(say("browser.season"), null, { path: "season", body: asked }, ({ page, name, names, questions }) => {
      const choice = parts.labelled(make("select", "", ...names.map((one) => new Option(one, one, false, one === name))), say("browser.season"));
      choice.onchange = () => season(choice.value);
      const first = questions.slice(0, 1).map((one) => check.finding(one, "", () => season(asked)));
      return [page, "season.html", ...(names.length ? [choice] : []), ...first];
    });
  }

  return { download, show, season };
})();
