// While jupyterlab-deck shows a notebook, the keys turn the slides and nothing edits the notebook.
// JupyterLab's keyboard settings cannot do this, because a slider or an editor gets each key before they do.
(() => {
  const NAME = "rbf-course-slides";
  const FORWARD = { direction: "forward", alternate: "down" };
  const BACK = { direction: "back", alternate: "up" };
  const TURNS = {
    PageDown: FORWARD, ArrowRight: FORWARD, ArrowDown: FORWARD, " ": FORWARD,
    PageUp: BACK, ArrowLeft: BACK, ArrowUp: BACK,
  };
  const TEXT_BOX = ".jupyter-widgets :is(textarea, input:not([type=checkbox], [type=radio]), [contenteditable])";
  const stylesheet = new URL("slides.css", document.currentScript.src);

  const presenting = () => document.body.dataset.jpDeckMode === "presenting";

  // Listens on the way down from the window, and so before anything else on the page.
  function whilePresenting(type, listener) {
    window.addEventListener(type, (event) => presenting() && listener(event), { capture: true });
  }

  function letGoOfTheControl() {
    const menu = document.activeElement.closest("select");
    document.activeElement.blur();
    menu?.parentNode.insertBefore(menu, menu.nextSibling); // a menu has no close(), but shuts when it is moved
  }

  // The answer to a vote is a step of its own.
  async function step(app, way) {
    const answer = () => app.shell.currentWidget.node.querySelector(".jp-Cell.jp-mod-active details.vote");
    if (answer()?.open === (way === BACK)) {
      answer().open = way === FORWARD;
      return;
    }
    const before = answer();
    await app.commands.execute("deck:go", way);
    if (answer() && answer() !== before) answer().open = way === BACK;
  }

  function takeTheKeys(app) {
    // Some clickers send arrows. So a control gets the arrows only if it was reached with Tab.
    let tabbed = false;
    whilePresenting("pointerdown", () => (tabbed = false));

    function isForAControl({ key, target }) {
      if (["PageDown", "PageUp", "Escape"].includes(key)) return false;
      if (tabbed) return target.matches(".jupyter-widgets *, summary, a");
      return target.matches(TEXT_BOX) && !key.startsWith("Arrow");
    }

    whilePresenting("keydown", (event) => {
      if (document.querySelector(".jp-Dialog")) return; // JupyterLab is waiting for an answer
      if (event.key === "Tab") tabbed = true;
      if (isForAControl(event)) return;
      event.stopImmediatePropagation(); // to JupyterLab, B is "add a cell"; to a clicker, "blank the screen"
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "F5") event.preventDefault(); // a clicker's "start the show" would reload the page
      if (event.key === "Escape") app.commands.execute("deck:stop");
      if (event.key in TURNS) {
        event.preventDefault();
        tabbed = false;
        letGoOfTheControl();
        step(app, event.key === " " && event.shiftKey ? BACK : TURNS[event.key]);
      }
    });
  }

  // The deck's place is the notebook's active cell, so a click that chose a cell would turn the slide.
  // A click still reaches a slider or a link, but goes no further than its cell.
  function keepClicksFromTheNotebook() {
    const stop = (event) => presenting() && event.stopPropagation();
    for (const type of ["mousedown", "dblclick", "focusin"]) {
      whilePresenting(type, ({ target }) => target.closest(".jp-Cell")?.addEventListener(type, stop));
    }
    whilePresenting("contextmenu", stop); // JupyterLab's menu cuts and deletes cells
    whilePresenting("focusin", ({ target }) => target.closest(".jp-InputArea-editor") && target.blur());
  }

  // The show may be started in the middle of an edit, or from a cell that is on no slide.
  function getReady(notebook) {
    notebook.mode = "command";
    document.activeElement.blur();
    for (const cell of notebook.widgets) {
      if (cell.model.type === "markdown") cell.rendered = true;
      cell.node.querySelector("details.vote")?.removeAttribute("open");
    }
    const isOnASlide = (cell) => !["notes", "skip"].includes(cell.model.getMetadata("slideshow")?.slide_type);
    const soFar = notebook.widgets.slice(0, notebook.activeCellIndex + 1);
    notebook.activeCellIndex = Math.max(soFar.findLastIndex(isOnASlide), 0);
  }

  function activate(app) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: stylesheet }));
    takeTheKeys(app);
    keepClicksFromTheNotebook();
    new MutationObserver(() => {
      const content = app.shell.currentWidget?.content;
      if (!content?.activeCell) return;
      if (presenting()) getReady(content);
      else requestAnimationFrame(() => content.scrollToItem(content.activeCellIndex, "center")); // keep the place
    }).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });
  }

  // This is all that JupyterLab asks of a prebuilt extension, so there is nothing to compile.
  const module = { __esModule: true, default: { id: `${NAME}:plugin`, autoStart: true, activate } };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB[NAME] = { init() {}, get: async () => () => module };
})();
