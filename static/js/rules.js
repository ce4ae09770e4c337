// Choosing a preset fills in its options.
const form = document.querySelector(".presets").form;

for (const preset of form.querySelectorAll("[name=preset]")) {
  preset.addEventListener("click", () => {
    const values = JSON.parse(preset.dataset.values);
    for (const input of form.querySelectorAll(".options input")) {
      if (input.type === "text") input.value = values[input.name] ?? "";
      else input.checked = values[input.name] === input.value;
    }
    form.elements.shown.value = preset.value;
  });
}

// After Back, a browser restores the choices but not always the hidden field.
form.addEventListener("submit", () => (form.elements.shown.value = form.elements.preset.value));
