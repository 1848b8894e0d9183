// The search box. Its index is a script beside this one, loaded when the box is first used.
(() => {
  const PAGE_SIZE = 50;
  const assets = new URL(".", document.currentScript.src);
  const [input, status, list] = ["query", "search-status", "results"].map((id) => document.getElementById(id));
  const box = input.parentElement;
  let findHits, loader, openWhenLoaded;
  let limit = PAGE_SIZE;

  window.lexgroupIndex = (index) => {
    findHits = createMatcher(index);
    if (openWhenLoaded) openFirstResult();
    else if (box.contains(document.activeElement) || status.textContent) runSearch();
  };

  function createElement(tag, ...children) {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  }

  function createResultItem(hit, url) {
    const title = createElement("b", hit.title ?? hit.entry.lemma.replaceAll("_", " "));
    const link = createElement("a", title, " ", createElement("i", hit.kind), " ", createElement("span", hit.detail));
    link.href = new URL(`../${url}`, assets);
    // The history entry keeps the query, so that Back reopens its results.
    link.addEventListener("click", () => history.replaceState({ query: input.value }, ""));
    return createElement("li", link);
  }

  function showResults(message, items = []) {
    status.textContent = message;
    list.replaceChildren(...items);
    box.classList.toggle("open", Boolean(message));
  }

  function loadIndex() {
    if (loader) return;
    loader = Object.assign(createElement("script"), { src: new URL("index.js", assets) });
    loader.onerror = () => {
      loader = null;
      showResults("The search index, assets/index.js, could not be loaded.");
    };
    document.head.append(loader);
  }

  function runSearch() {
    loadIndex();
    const query = input.value.trim();
    if (!query) return showResults("");
    if (!findHits) return showResults("Loading the index…");
    const results = new Map();
    for (const hit of findHits(query)) {
      const url = hit.entry.url + (hit.anchor ? `#${encodeURIComponent(hit.anchor)}` : "");
      if (!results.has(url)) results.set(url, createResultItem(hit, url));
      if (results.size > limit) break;
    }
    const items = [...results.values()].slice(0, limit);
    if (results.size > limit) items.push(createMoreItem());
    const total = `${results.size > limit ? "The first " : ""}${Math.min(results.size, limit)}`;
    const message = `${total} ${results.size === 1 ? "result" : "results"}`;
    showResults(results.size ? message : `Nothing matches “${query}”.`, items);
  }

  function createMoreItem() {
    const link = Object.assign(createElement("a", "Show more"), { href: "#" });
    link.addEventListener("click", (event) => {
      event.preventDefault();
      event.stopPropagation();
      const next = limit;
      limit *= 4;
      input.focus();
      runSearch();
      list.querySelectorAll("a")[next].focus();
    });
    return createElement("li", link);
  }

  function openFirstResult() {
    openWhenLoaded = !findHits;
    runSearch();
    list.querySelector("a")?.click();
  }

  input.addEventListener("input", () => {
    [limit, openWhenLoaded] = [PAGE_SIZE, false];
    runSearch();
  });
  input.addEventListener("focus", runSearch);
  box.addEventListener("keydown", (event) => {
    const focusTargets = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && focusTargets.length === 1) runSearch();
    else if (step) focusTargets.at((focusTargets.indexOf(event.target) + step) % focusTargets.length).focus();
    else if (event.key === "Enter" && event.target === input) openFirstResult();
    else if (event.key === "Escape" && status.textContent) {
      input.focus();
      showResults("");
    } else return;
    event.preventDefault();
  });
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, (event) => {
      const isResultClick = type === "click" && list.contains(event.target);
      if (isResultClick || !box.contains(event.target)) showResults("");
    });
  }
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === input || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.focus();
    input.select();
  });

  function restoreQuery(query) {
    if (!query) return;
    input.value = query;
    input.focus({ preventScroll: true });
    runSearch();
  }

  box.hidden = false;
  addEventListener("popstate", () => restoreQuery(history.state?.query));
  // This also fires for a page from the back-forward cache, whose script does not run again.
  addEventListener("pageshow", () => restoreQuery(history.state?.query));
  restoreQuery(history.state?.query ?? new URLSearchParams(location.search).get("q"));
})();
