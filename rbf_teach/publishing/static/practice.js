// Shows one variant of each problem, and compares what is typed with numbers that publish worked out.
function typedNumber(text) {
  const plain = text.trim().replace(/^[−–]/, "-").replace(/^([-+])\s+/, "$1").replace(",", ".")
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : NaN
}

function verdict(part, text) {
  if (!text.trim()) return ["blank", "○ Not yet answered."]
  const number = typedNumber(text)
  if (Number.isNaN(number)) return ["wrong", "✗ Type one number, such as -0.25."]
  const isNear = value => Math.abs(number - value) <= part.tolerance + 1e-9
  if (isNear(part.answer)) return ["right", "✓ Right."]
  return ["wrong", "✗ " + (Object.keys(part.mistakes).find(message => isNear(part.mistakes[message])) ?? part.otherwise)]
}

for (const form of document.querySelectorAll("form.practice")) {
  const variants = JSON.parse(form.querySelector("script").textContent)
  // A phone may reload the page while its reader works on paper.
  let place = Number(sessionStorage.getItem(form.dataset.name)) % variants.length

  function show() {
    window.MathJax.typesetClear?.([form])
    form.querySelector(".variant").innerHTML = variants[place].text
    form.querySelector(".solution").innerHTML = variants[place].solution
    form.querySelector("details").open = false
    window.MathJax.typesetPromise?.([form]) // until MathJax has loaded, its first pass will do this
  }

  form.addEventListener("submit", event => {
    event.preventDefault()
    form.querySelectorAll("fieldset").forEach((field, index) => {
      const answer = field.querySelector("input:checked, input:not([type=radio])")
      const output = field.querySelector("output")
      ;[output.className, output.textContent] = verdict(variants[place].parts[index], answer?.value ?? "")
    })
  })
  form.addEventListener("input", ({target}) => { target.closest("fieldset").querySelector("output").textContent = "" })
  form.querySelector("button[type=button]")?.addEventListener("click", () => {
    place = (place + 1) % variants.length
    sessionStorage.setItem(form.dataset.name, place)
    show()
    form.querySelector("input").focus({preventScroll: true})
    form.scrollIntoView({block: "nearest"})
  })
  show()
}
