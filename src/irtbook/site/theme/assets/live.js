// The Run, Stop and Reset buttons of live cells. All the cells of a page share one Python, in a
// web worker. The first Run starts the worker, and Stop ends it.
{
  const runtime = JSON.parse(document.getElementById("live-runtime").textContent);
  // The message that says why cells cannot run here, or false if they can.
  const whyUnavailable = !runtime ? words.live_needs_runtime : location.protocol === "file:" && words.live_needs_server;
  const absolute = (path) => new URL(path, location.href).href;
  let python = null;
  let stopRunningCell = null;

  const endPython = () => {
    python?.terminate();
    python = null;
  };

  for (const cell of document.querySelectorAll(".live")) {
    const [textarea, run, stop, reset, status, output] = ["textarea", ".run", ".stop", ".reset", ".status", ".live-output"]
      .map((part) => cell.querySelector(part));
    const built = [...output.childNodes];
    const editor = makeEditor(textarea);
    let codeOfOutput = textarea.defaultValue;
    let running = false;
    let outcome = words.live_built; // the status message of the last run

    // The buttons use aria-disabled, because a button that is really disabled loses the keyboard focus.
    const update = (message) => {
      output.classList.toggle("outdated", textarea.value !== codeOfOutput && !running);
      output.ariaBusy = String(running);
      run.ariaDisabled = String(running || Boolean(whyUnavailable));
      stop.ariaDisabled = String(!running);
      reset.ariaDisabled = "false";
      const shown = whyUnavailable || message;
      if (shown !== status.textContent) status.textContent = shown;
    };

    const finish = (message) => {
      [running, stopRunningCell] = [false, null];
      output.style.minHeight = "";
      update((outcome = message));
    };

    const show = (kind, text) => {
      const className = `output ${kind}`;
      if (kind === "html") output.append(make("div", { className: "scrolling output", innerHTML: text }));
      else if (output.lastChild?.className === className) output.lastChild.append(text);
      else output.append(make("pre", { className }, text));
    };

    const halt = () => {
      if (!running) return;
      endPython();
      finish(words.live_stopped);
    };

    const start = () => {
      if (running || whyUnavailable) return;
      stopRunningCell?.();
      [running, stopRunningCell] = [true, halt];
      const [code, began] = [textarea.value, performance.now()];
      let [started, failedAt] = [false, 0];
      const crash = (reason) => {
        endPython();
        finish(say(started ? "live_crashed" : "live_not_started", { reason: reason.replace(/\.?\s*$/, ".") }));
      };
      editor.highlight();
      update(python ? words.live_running : words.live_loading);
      python ??= new Worker("assets/live-worker.js", { type: "module" });
      python.onerror = (error) => crash(error.message ?? "live-worker.js");
      python.onmessage = ({ data: { kind, text, line } }) => {
        if (kind === "started") {
          [started, codeOfOutput] = [true, code];
          output.style.minHeight = `${output.offsetHeight}px`; // so that the page does not jump
          output.replaceChildren();
          update(words.live_running);
        } else if (kind === "error") {
          failedAt = line;
          show(kind, `${say("live_line", { line })}: ${text}`);
          if (textarea.value === code) editor.markLine(line);
        } else if (kind === "done") {
          const seconds = ((performance.now() - began) / 1000).toFixed(1);
          finish(failedAt ? say("live_error", { line: failedAt }) : say("live_ran", { seconds }));
        } else if (kind === "crashed") crash(text);
        else show(kind, text);
      };
      python.postMessage({ code, runtime: absolute(runtime.runtime), packages: runtime.packages.map(absolute) });
    };

    run.addEventListener("click", start);
    stop.addEventListener("click", halt);
    reset.addEventListener("click", () => {
      halt();
      codeOfOutput = textarea.value = textarea.defaultValue;
      editor.highlight();
      output.replaceChildren(...built);
      update((outcome = words.live_built));
    });
    textarea.addEventListener("input", () => {
      if (!running) update(textarea.value === codeOfOutput ? outcome : words.live_edited);
    });
    textarea.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
      event.preventDefault();
      start();
    });
    update(outcome);
  }
}
