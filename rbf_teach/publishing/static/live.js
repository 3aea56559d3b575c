// A live figure with no kernel: its controls choose among pictures that were drawn ahead of time.
for (const figure of document.querySelectorAll(".live")) {
  const controls = [...figure.querySelectorAll("input, select")]
  const picture = figure.querySelector("img")
  const status = figure.querySelector("[role=status]")
  const positionOf = control => Number(control.type === "checkbox" ? control.checked : control.value)
  let lastAsked = 0
  let lastShown = 0

  // The picture changes only once the new one is ready, and never back to one that was asked for earlier.
  async function showPicture() {
    const turn = ++lastAsked
    const next = new Image()
    next.src = `${figure.dataset.frames}${["at", ...controls.map(positionOf)].join("-")}.webp`
    const arrived = await next.decode().then(() => true, () => false)
    if (turn < lastShown) return
    lastShown = turn
    if (arrived) picture.src = next.src
    status.textContent = arrived ? "" : "No picture for these settings."
  }

  function followControls() {
    for (const slider of controls.filter(control => control.type === "range")) {
      const label = JSON.parse(slider.dataset.labels)[slider.value]
      slider.previousElementSibling.textContent = label
      slider.setAttribute("aria-valuetext", label)
    }
    showPicture()
  }

  figure.addEventListener("input", followControls)
  // After Back, Safari's engine resets the controls without an input event, and keeps the rest of the page.
  addEventListener("pageshow", ({persisted}) => { if (persisted) setTimeout(followControls) })
  figure.addEventListener("submit", event => event.preventDefault())
}
