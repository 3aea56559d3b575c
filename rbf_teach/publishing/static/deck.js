// The answer to a vote is a step of its own.
for (const answer of document.querySelectorAll("details.vote:not(.notes *)")) {
  answer.open = true
  answer.classList.add("fragment")
}

Reveal.initialize({
  width: 1280, height: 720, margin: 0, center: false, hash: true, slideNumber: "c/t", transition: "none",
  scrollActivationWidth: null, plugins: [RevealNotes],
})

function letGoOfTheControl() {
  const control = document.activeElement.closest(".live :is(input, select)")
  control?.blur()
  control?.parentNode.insertBefore(control, control.nextSibling) // a menu has no close(), but shuts when it is moved
}
Reveal.on("slidechanged", letGoOfTheControl)

// A clicker must turn the slide, whatever was touched last. Only after Tab do the arrows move a control.
let pointing = false
addEventListener("pointerdown", () => { pointing = true })
addEventListener("keydown", event => {
  if (event.key === "Tab") pointing = false
  if (!event.target.closest(".live")) return
  const isForTheDeck = event.key.startsWith("Page") || (pointing && event.key !== "Escape")
  if (isForTheDeck) letGoOfTheControl()
  else event.stopPropagation()
}, {capture: true})
// The speaker's window passes its keys to the slide, and reveal.js drops them while a slider has the focus.
addEventListener("blur", () => document.activeElement.closest("input")?.blur())

// The speaker's window holds a second copy of the deck. Each copy tells the other where its controls stand.
const liveControls = [...document.querySelectorAll(".live :is(input, select)")]
const settingOf = control => (control.type === "checkbox" ? "checked" : "value")
const isSpeakers = new URLSearchParams(location.search).has("postMessageEvents") // the next slide's preview has not
let twin = isSpeakers ? parent.opener : null
const tellTwin = () => twin?.postMessage({settings: liveControls.map(control => control[settingOf(control)])}, "*")

addEventListener("input", event => { if (!event.detail?.fromTwin) tellTwin() })
addEventListener("message", ({data, source}) => {
  if (data === "speaker is here") {
    twin = source
    tellTwin()
  }
  data?.settings?.forEach((setting, index) => {
    const control = liveControls[index]
    if (control[settingOf(control)] === setting) return
    control[settingOf(control)] = setting
    control.dispatchEvent(new CustomEvent("input", {bubbles: true, detail: {fromTwin: true}}))
  })
})
twin?.postMessage("speaker is here", "*")
