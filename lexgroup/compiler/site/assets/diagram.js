// Highlight the edges of the frameset or group that is hovered or focused.
for (const type of ["mouseover", "focusin", "focusout"]) {
  document.addEventListener(type, (event) => {
    const name = type !== "focusout" && event.target.closest?.("[data-box]")?.dataset.box;
    for (const edge of document.querySelectorAll(".band path")) {
      edge.classList.toggle("highlighted", name === edge.dataset.from || name === edge.dataset.to);
    }
  });
}
