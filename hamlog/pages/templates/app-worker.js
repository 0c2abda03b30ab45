// Runs hamlog's Python, one request at a time. No answer leaves before what it changed is stored.
import loadHighs from "./highs.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { openStore } from "./store.js";

const CLUB = "/club";
const PICKED = "/picked";
const WASM = "application/wasm";

// Pyodide and HiGHS fetch their own files, so the bytes are counted here.
const plainFetch = self.fetch;
self.fetch = async (...request) => {
  const response = await plainFetch(...request);
  if (!response.ok) throw new TypeError(`${response.status} ${response.url}`);
  response.clone().body.pipeTo(new WritableStream({ write: (chunk) => postMessage({ loaded: chunk.length }) })).catch(() => {});
  // Not every host knows this type.
  const isMistyped = response.url.endsWith(".wasm") && response.headers.get("Content-Type") !== WASM;
  return isMistyped ? new Response(response.body, { headers: { "Content-Type": WASM } }) : response;
};

function solve(highs, text) {
  const { most, lower, upper, variables, signs, starts, seconds } = JSON.parse(text);
  const size = { numCols: most.length, numRows: starts.length };
  const matrix = { format: "csr", ...size, starts: [...starts, variables.length], indices: variables, values: signs };
  const each = (number) => most.map(() => number);
  const program = { ...size, matrix, colCost: each(0), colLower: each(0), colUpper: most, integrality: each(1), rowLower: lower, rowUpper: upper };
  return highs.withModel(program, (model) => {
    model.options.set({ output_flag: false, time_limit: seconds });
    model.run();
    return JSON.stringify([model.getModelStatus(), [...model.getSolution().colValue]]);
  });
}

async function start() {
  const [pyodide, highs, packages, store] = await Promise.all([
    // Left alone, Pyodide would look for its module under the ending ".mjs".
    loadPyodide({ createPyodideModule, indexURL: new URL(".", location).href }),
    loadHighs(),
    fetch("hamlog-python.zip").then((response) => response.arrayBuffer()),
    openStore(`hamlog ${new URL("..", location).pathname}`).catch((error) => Promise.reject(Object.assign(new Error(error), { name: "NoStorage" }))),
  ]);
  const { FS } = pyodide;
  FS.mkdir(PICKED);
  FS.writeFile("/hamlog-python.zip", new Uint8Array(packages));
  // Python reads from the zip file only what it imports. A compiled module and a file to check must be real files.
  const newWorker = pyodide.runPython(`
import os, shutil, sys, zipfile
with zipfile.ZipFile("/hamlog-python.zip") as archive:
    archive.extractall("/unpacked", [name for name in archive.namelist() if name.startswith(("msgspec/", "sample"))])
sys.path[:1] = ["/unpacked", "/hamlog-python.zip"]
from hamlog.browser.worker import Worker

def in_an_empty_folder(folder, highs):
    os.chdir("/")
    shutil.rmtree(folder, ignore_errors=True)
    os.mkdir(folder)
    os.chdir(folder)
    return Worker(highs).answer
in_an_empty_folder`);
  let answer = null;
  // That of the files which Python has, or null if they may differ from the stored ones.
  let revision = null;

  async function reload() {
    const stored = await store.load();
    answer?.destroy();
    answer = newWorker(CLUB, (text) => solve(highs, text));
    for (const [name, bytes] of stored.files) {
      FS.mkdirTree(`${CLUB}/${name}`.replace(/\/[^/]*$/, ""));
      FS.writeFile(`${CLUB}/${name}`, bytes);
    }
    return stored.revision;
  }

  // A picked file is read only as far as it is needed, since it may be far too large.
  function run(request, picked) {
    if (picked) FS.mount(FS.filesystems.WORKERFS, { files: [picked] }, PICKED);
    try {
      return JSON.parse(answer(JSON.stringify(picked ? { ...request, file: `${PICKED}/${picked.name}` } : request)));
    } finally {
      if (picked) FS.unmount(PICKED);
    }
  }

  const contents = (name) => (FS.analyzePath(`${CLUB}/${name}`).exists ? FS.readFile(`${CLUB}/${name}`) : null);

  // If another tab wrote meanwhile, the request is put again, to the files as they are now.
  return async (request, picked) => {
    for (;;) {
      const known = revision ?? (await reload());
      revision = null;
      const [status, touched, data] = run(request, picked);
      if (status >= 400 && touched.length) return { status, data };
      revision = await store.save(known, touched.map((name) => [name, contents(name)]));
      if (revision !== null) return { status, data };
    }
  };
}

const started = start();
let queue = started.catch((error) => postMessage({ broken: error.name, why: String(error) }));

onmessage = ({ data: { id, request, picked } }) => {
  queue = queue.then(async () => {
    const handle = await started;
    // What the storage refuses is a DOMException.
    const failed = (error) => ({ status: 500, error: error instanceof DOMException ? null : String(error).trim().split("\n").pop() });
    postMessage({ id, ...(await handle(request, picked).catch(failed)) });
  });
};
