// A control of a widget also moves the same control of the widget beside it.
for (const pair of document.querySelectorAll(".compared:has(.before .widget)")) {
  const [before, after] = [".before", ".after"].map((side) => [...pair.querySelectorAll(`${side} [data-control]`)]);
  const describe = (inputs) => inputs.map((input) => input.closest(".control").textContent + input.dataset.options).join();
  if (describe(before) !== describe(after)) continue;
  pair.addEventListener("input", ({ target, isTrusted }) => {
    const twin = after[before.indexOf(target)] ?? before[after.indexOf(target)];
    if (!twin || !isTrusted) return;
    Object.assign(twin, { value: target.value, checked: target.checked });
    twin.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

// Steps through the changes on a page of the review copy, with two buttons or the keys n and p.
{
  const marked = [...document.querySelectorAll("article :is(.stop, .draft)")];
  for (const element of marked) {
    for (let folded = element; (folded = folded.parentElement.closest("details")); ) folded.open = true;
  }
  // A changed figure, table or passage is one stop, whatever else is marked inside it.
  const stops = marked.filter(
    (element) => !element.querySelector(".stop") && !element.parentElement.closest(".stop, .draft:not(:has(.stop))"),
  );
  const stepper = document.querySelector(".stepper");
  const status = stepper.querySelector("[role=status]");
  let at = stops.findIndex((stop) => stop.contains(document.getElementById(location.hash.slice(1))));

  const count = () => (status.textContent = at < 0 ? `${stops.length} marked` : `${at + 1} of ${stops.length}`);
  const step = (by) => {
    stops[at]?.classList.remove("current");
    at = (Math.max(at, by < 0 ? 0 : -1) + by + stops.length) % stops.length;
    stops[at].classList.add("current");
    stops[at].scrollIntoView({ block: stops[at].offsetHeight > innerHeight * 0.7 ? "start" : "center" });
    count();
  };

  if (stops.length) {
    stepper.hidden = false;
    count();
    for (const button of stepper.querySelectorAll("button")) button.onclick = () => step(Number(button.value));
    addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, target }) => {
      const by = { n: 1, p: -1 }[key];
      if (by && !(ctrlKey || metaKey || altKey || target.matches("textarea, select"))) step(by);
    });
  }
}
