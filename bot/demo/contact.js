
// Appended to the preview's script, whose `state` it reads. A tab that has lost contact says so, and recovers if it can.
(() => {
  const notice = Object.assign(document.createElement("p"), { id: "contact", hidden: true });
  notice.setAttribute("role", "alert");
  notice.textContent = "This tab has lost contact with the demo. If it has stopped, run setpiece demo again, and open the new address.";
  document.body.append(notice);

  setInterval(async () => {
    // The preview gives up for good on a tab that slept for ten minutes, or that lost the answer to a press.
    const givenUp = state.closed || state.transport.state === "uncertain";
    const neverOpened = state.diagnostics.some((each) => ["bootstrap-failed", "missing-capability"].includes(each.code));
    notice.hidden = !(givenUp || neverOpened || state.transport.state === "error");
    if (givenUp && (await fetch("/", { cache: "no-store" }).catch(() => null))?.ok) location.reload();
  }, 500);
})();
