// Says so if the browser cannot run the pages. It is no module, and is written so that any browser can run it.

(function () {
  var NEEDS = "Safari 15, Chrome 90 or Firefox 90, or a later one";
  var state = document.documentElement.dataset;

  /** The newest thing that the door desk needs and that its syntax does not show. */
  function canAbortListeners() {
    var isRead = false;
    var options = Object.defineProperty({}, "signal", {
      get: function () {
        isRead = true;
        return undefined;
      },
    });
    window.addEventListener("probe", function () {}, options);
    return isRead;
  }

  function hasStore() {
    try {
      return Boolean(window.sessionStorage && window.localStorage);
      // eslint-disable-next-line no-unused-vars -- An old browser needs the name.
    } catch (refusal) {
      return false;
    }
  }

  function trouble() {
    if (!hasStore())
      return "This browser is set to let no page store anything, and hallplan must. Allow cookies and site data, or use another browser.";
    if (state.isTooOld) return "This browser is too old for hallplan, which needs " + NEEDS + ". Use another device.";
    if (!state.hasStarted) return "This page did not start. Reload it. If that does not help, use " + NEEDS + ".";
    if (state.menu !== "door" && !window.HTMLDialogElement)
      return "This browser can run the door desk, but is too old for the other pages. Update it, or use another.";
    return "";
  }

  if (!canAbortListeners()) state.isTooOld = "true";
  window.addEventListener("load", function () {
    var notice = /** @type {HTMLElement} */ (document.getElementById("unsupported"));
    notice.textContent = trouble();
    notice.hidden = !notice.textContent;
  });
})();
