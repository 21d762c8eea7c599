// Strings that this tab keeps through a reload, by name.

/** @type {Record<string, string>} */
export const stored = (() => {
  try {
    return sessionStorage;
  } catch {
    return {}; // A browser that blocks cookies refuses storage too.
  }
})();
