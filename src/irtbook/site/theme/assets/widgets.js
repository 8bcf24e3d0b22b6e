// Interactive widgets. The build has rendered every state of a widget as HTML, so this script only
// shows the state that the controls select.
for (const widget of document.querySelectorAll(".widget")) {
  const slots = JSON.parse(widget.querySelector("script").textContent);
  const inputs = [...widget.querySelectorAll("[data-control]")];

  // Returns the position that a control is set to, and how many positions it has.
  const read = (name) => {
    const group = inputs.filter((input) => input.dataset.control === name);
    const [input] = group;
    if (input.type === "checkbox") return [Number(input.checked), 2];
    if (input.type === "radio") return [group.findIndex((radio) => radio.checked), group.length];
    return [Number(input.value), input.options?.length ?? Number(input.max) + 1];
  };

  widget.addEventListener("input", ({ target }) => {
    if (target.type === "range") {
      target.ariaValueText = JSON.parse(target.dataset.options)[target.value];
      target.nextElementSibling.textContent = target.ariaValueText;
    }
    for (const element of widget.querySelectorAll("[data-slot]")) {
      const { follows, states, html } = slots[element.dataset.slot];
      if (!follows.includes(target.dataset.control)) continue;
      const state = follows.map(read).reduce((index, [position, size]) => index * size + position, 0);
      element.innerHTML = html[states[state]];
    }
  });

  for (const input of inputs) input.disabled = false;
}
