// The web worker that runs live cells in Pyodide, by calling irtbook.live.runner. It loads every
// file from this site.
let starting;
const plainFetch = fetch;

async function fetchOrFail(address, options) {
  const response = await plainFetch(address, options);
  const name = String(address).split("/").pop();
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  // The browser compiles WebAssembly only if it has this content type, and not every server sends it.
  return name.endsWith(".wasm") ? new Response(response.body, { headers: { "Content-Type": "application/wasm" } }) : response;
}

// Starts Pyodide, unpacks each package (a zip archive) into site-packages, and returns the runner.
async function start(runtime, packages) {
  // When a download or the compilation fails, Pyodide only logs the error and waits for ever. These
  // wrappers catch the error, so that the page can show it.
  const failed = new Promise((_, reject) => {
    const reportingErrors = (step) => (...args) => step(...args).catch((error) => new Promise(() => reject(error)));
    self.fetch = reportingErrors(fetchOrFail);
    WebAssembly.instantiateStreaming = reportingErrors(WebAssembly.instantiateStreaming);
  });
  const loading = import(`${runtime}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: runtime }));
  const downloads = packages.map(async (address) => (await fetch(address)).arrayBuffer());
  const [pyodide, ...archives] = await Promise.race([Promise.all([loading, ...downloads]), failed]);
  self.fetch = plainFetch;
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "wheel", { extractDir });
  return pyodide.pyimport("irtbook.live.runner");
}

// Returns a function that sends output to the page. After 500 pieces of text it joins them into a
// message every 100 ms, because a loop that prints would send more than the page can show.
function makeSender() {
  let [pending, lastSent, count] = [null, 0, 0];
  const flush = () => {
    if (pending) postMessage(pending);
    [pending, lastSent] = [null, performance.now()];
  };
  return (kind, text = "", line = 0) => {
    const isText = kind === "text" || kind === "warning";
    if (pending && (pending.kind !== kind || !isText)) flush();
    pending = { kind, text: (pending?.text ?? "") + text, line };
    if (!isText || ++count < 500 || performance.now() - lastSent > 100) flush();
  };
}

onmessage = async ({ data: { code, runtime, packages } }) => {
  try {
    const runner = await (starting ??= start(runtime, packages));
    const send = makeSender();
    send("started");
    runner.run(code, send);
    send("done");
  } catch (error) {
    postMessage({ kind: "crashed", text: String(error.message ?? error).trim().split("\n").pop() });
  }
};
