// The start page: three things to do, the held files, and keeping them safe.
const home = (() => {
  const { byId, make } = table;
  const { button, labelled, question } = parts;
  const RECORDING = `recording ${link.place}`;

  function fileItem(file) {
    const remove = button("wide main", () => check.change({ path: "remove", file: file.name }, open), say("phone.remove"));
    const ask = () => {
      question(file.shown, make("p", "", file.is_only_here ? say("browser.really-remove-the-only") : say("browser.really-remove")), remove);
      parts.onClose("question", open);
    };
    const name = file.is_record ? button("way", () => check.show([file]), make("bdi", "", file.shown)) : make("span", "", file.shown);
    return make("li", "", name, labelled(button("", ask, "×"), `${say("phone.remove")}: ${file.shown}`));
  }

  async function refresh() {
    const state = await carrier.ask({ path: "home" });
    byId("progress").hidden = true;
    byId("record").querySelector("b").textContent = state.is_under_way ? say("browser.go-on") : say("browser.record");
    byId("files").replaceChildren(...state.files.map(fileItem));
    byId("held").hidden = !state.files.length;
    byId("only-here").hidden = !state.only_here;
    byId("only-here").textContent = state.only_here;
    byId("save-all").classList.toggle("main", Boolean(state.only_here));
    offerUpdate(state.is_under_way);
    byId("may-be-cleared").hidden = Boolean(await navigator.storage?.persisted());
  }

  function open() {
    carrier.recordIn(null);
    link.stored("sessionStorage", RECORDING, null);
    parts.goOn();
    parts.open("home");
    refresh().catch((error) => parts.drop(error.told));
  }

  function record(log) {
    link.stored("sessionStorage", RECORDING, log);
    carrier.recordIn(log);
    recorder.begin();
    navigator.storage?.persist();
  }

  async function saveAll() {
    const [text, sizes] = await carrier.ask({ path: "zip" });
    const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
    viewer.download(new File([bytes], `hamlog-${new Date().toLocaleDateString("sv")}.zip`, { type: "application/zip" }));
    await check.change({ path: "saved", body: JSON.stringify(sizes) }, open);
  }

  // The oldest whole cache is the version in use, and the others wait.
  async function offerUpdate(isUnderWay) {
    if (!navigator.serviceWorker) return;
    await navigator.serviceWorker.register("hamlog-offline.js").catch(() => {});
    const { scope } = await navigator.serviceWorker.ready;
    const whole = [];
    for (const cacheName of (await caches.keys()).filter((name) => name.startsWith(`hamlog ${scope} `))) {
      if (await caches.match(scope, { cacheName, ignoreSearch: true, ignoreVary: true })) whole.push(cacheName);
    }
    byId("offline").hidden = !whole.length;
    byId("update").hidden = whole.length < 2 || isUnderWay;
    byId("update").onclick = async () => {
      if ((await carrier.ask({ path: "home" })).is_under_way) return open();
      await Promise.all(whole.slice(0, -1).map((name) => caches.delete(name)));
      location.reload();
    };
  }

  const commands = {
    record: () => check.change({ path: "home" }, ({ log }) => record(log)),
    sample: () => check.show([{ name: "/unpacked/sample.jsonl", shown: say("browser.sample-name") }]),
    season: () => viewer.season(),
    "save-all": () => saveAll().catch((error) => parts.drop(error.told)),
  };
  for (const [id, command] of Object.entries(commands)) byId(id).onclick = command;
  for (const element of document.querySelectorAll(".to-home, #verdicts .closes")) element.onclick = open;
  byId("pick").onchange = ({ target }) => {
    check.add([...target.files]);
    target.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (carrier.isAway() && event.dataTransfer.files.length) check.add([...event.dataTransfer.files]);
  });
  navigator.serviceWorker?.addEventListener("controllerchange", refresh);

  const log = link.stored("sessionStorage", RECORDING);
  open();
  if (log) record(log);

  return { open };
})();
