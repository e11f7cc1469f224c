
// Appended to the preview's script, whose `actions`, `selections` and `localRender` it uses.
// It keeps in view what a press brought or, if that brought nothing, the card to play on from.
(() => {
  const view = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  const messages = () => [...list.querySelectorAll(".channel-message:not(.dismissed)")];
  const isPrivate = (message) => message.querySelector(".message-ephemeral-note");
  const hasControls = (message) => message.querySelector("button.component-button, .select-trigger");
  const wasPressed = (message) => pressed.includes(message.dataset.messageId);
  let following = true;
  let seen = null; // the ids that were there at the last press, or null on arriving in a place
  let pressed = ""; // the key of that control, which holds its message's id

  function follow() {
    const shown = messages();
    const news = seen && shown.findLast((each) => !seen.has(each.dataset.messageId));
    const playable = shown.filter((each) => hasControls(each) && (!isPrivate(each) || wasPressed(each)));
    const wanted = news || playable.find(wasPressed) || playable.at(-1) || shown.at(-1);
    // Of a card that is too tall, the controls matter most.
    if (following) wanted?.scrollIntoView({ block: wanted.offsetHeight > view.clientHeight ? "end" : "nearest" });
  }

  const send = actions.dispatch;
  actions.dispatch = (kind, body, metadata) => {
    send(kind, body, metadata);
    if (!["viewer", "click", "select", "modal_submit", "run_command"].includes(kind)) return;
    following = true;
    if (kind !== "modal_submit") pressed = body.control_key ?? "";
    seen = kind === "viewer" ? null : new Set(messages().map((each) => each.dataset.messageId));
    // Old private answers would pile up between the board and the next one.
    for (const each of body.control_key ? messages().filter(isPrivate) : []) {
      each.classList.toggle("dismissed", !wasPressed(each));
    }
    if (kind === "select") {
      // The preview keeps a pick for good, and sends nothing when it is made again.
      selections.renderOptions().onReconcileDraft(body.control_key, []);
      setTimeout(localRender);
    }
  };

  for (const gesture of ["wheel", "touchmove", "keyup"]) view.addEventListener(gesture, () => (following = false));
  view.addEventListener("mousedown", (event) => {
    if (event.target === view && event.offsetX > view.clientWidth - 16) following = false; // a scrollbar, even an overlaid one
  });
  new ResizeObserver(() => requestAnimationFrame(follow)).observe(list);
  new MutationObserver(() => requestAnimationFrame(follow)).observe(list, { childList: true, subtree: true });
})();
