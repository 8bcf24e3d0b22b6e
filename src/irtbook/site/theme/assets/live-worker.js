// Runs live cells in Pyodide, with irtbook.live.runner. Every file comes from this site.
let starting;
const plainFetch = fetch;

async function fetchOrFail(address, options) {
  const response = await plainFetch(address, options);
  const name = String(address).split("/").pop();
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  // Not every server knows this type, without which the browser will not compile the file.
  return name.endsWith(".wasm") ? new Response(response.body, { headers: { "Content-Type": "application/wasm" } }) : response;
}

async function start(runtime, packages) {
  // When a download or the compilation fails, Pyodide only logs it and waits for ever.
  const failed = new Promise((_, reject) => {
    const watched = (step) => (...given) => step(...given).catch((error) => new Promise(() => reject(error)));
    self.fetch = watched(fetchOrFail);
    WebAssembly.instantiateStreaming = watched(WebAssembly.instantiateStreaming);
  });
  const loading = import(`${runtime}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: runtime }));
  const downloads = packages.map(async (address) => (await fetch(address)).arrayBuffer());
  const [pyodide, ...archives] = await Promise.race([Promise.all([loading, ...downloads]), failed]);
  self.fetch = plainFetch;
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "wheel", { extractDir });
  return pyodide.pyimport("irtbook.live.runner");
}

// A loop that prints would otherwise send the page more messages than it can show.
function batching() {
  let [held, sent, count] = [null, 0, 0];
  const flush = () => {
    if (held) postMessage(held);
    [held, sent] = [null, performance.now()];
  };
  return (kind, text = "", line = 0) => {
    const isText = kind === "text" || kind === "warning";
    if (held && (held.kind !== kind || !isText)) flush();
    held = { kind, text: (held?.text ?? "") + text, line };
    if (!isText || ++count < 500 || performance.now() - sent > 100) flush();
  };
}

onmessage = async ({ data: { code, runtime, packages } }) => {
  try {
    const runner = await (starting ??= start(runtime, packages));
    const send = batching();
    send("started");
    runner.run(code, send);
    send("done");
  } catch (error) {
    postMessage({ kind: "crashed", text: String(error.message ?? error).trim().split("\n").pop() });
  }
};
