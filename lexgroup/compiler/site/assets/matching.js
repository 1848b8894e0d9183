"use strict";
// Build the search over `index`, which search.py writes. Return a generator of a query's hits.
function createMatcher({ rows, suffixRules }) {
  const PARTS_OF_SPEECH = { v: "verb", n: "noun", a: "adjective", r: "adverb" };
  const POS_ORDER = Object.keys(PARTS_OF_SPEECH);
  const replaceUnderscores = (text) => text.replaceAll("_", " ");
  const getLemma = (sense) => sense.slice(0, sense.indexOf("%"));
  const getKey = (sense) => sense.slice(0, sense.lastIndexOf("#"));
  const getNumber = (sense) => sense.slice(sense.lastIndexOf("#") + 1);
  const stripPunctuation = (text) => text.replace(/[^\p{L}\p{N}]+/gu, " ");
  const normalizeText = (text) =>
    replaceUnderscores(text).toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "").replaceAll("’", "'");

  // Each group keeps its terms as one string, so a search is a few linear scans.
  const [entries, groups] = [[], []];
  const irregularLemmas = new Map(); // "took-v" to ["take"]
  const senseCounts = new Map(); // "take-v" to its number of senses
  for (const [id, url, activeGroups, ungrouped, retired, forms] of rows) {
    const [lemma, pos] = [id.slice(0, -2), id.at(-1)];
    const entry = { id, url, lemma, pos, activeGroups, name: normalizeText(lemma) };
    entries.push(entry);
    const addGroup = (name, label, senses, targets, anchor = `${id}.${name}`) => {
      let terms = name ? `\n${anchor}\n` : "\n";
      for (const sense of senses) {
        if (getLemma(sense) !== lemma) terms += `${getLemma(sense)}\n`;
      }
      terms = normalizeText(`${terms}${targets.join("\n")}\n`);
      const words = ` ${stripPunctuation(normalizeText(name && label))}`;
      groups.push({ entry, name, label, senses, targets, anchor, terms, words });
    };
    for (const group of activeGroups) addGroup(...group);
    if (ungrouped.length) addGroup("", "Not yet grouped", ungrouped, [], "ungrouped");
    for (const [name, label] of retired) addGroup(name, `Retired: ${label}`, [], []);
    senseCounts.set(normalizeText(id), activeGroups.reduce((sum, group) => sum + group[2].length, ungrouped.length));
    for (const [form, base] of forms) {
      const key = `${normalizeText(form)}-${pos}`;
      irregularLemmas.set(key, [...(irregularLemmas.get(key) ?? []), normalizeText(base)]);
    }
  }
  // Of the entries that share a lemma, the verb comes first, as on the command line.
  const compareEntries = (a, b) =>
    a.name === b.name ? POS_ORDER.indexOf(a.pos) - POS_ORDER.indexOf(b.pos) : a.name < b.name ? -1 : 1;
  entries.sort(compareEntries);
  groups.sort((a, b) => compareEntries(a.entry, b.entry));

  function buildEntryHit(entry) {
    const detail = entry.activeGroups.map((group) => group[1]).join(" · ");
    return { entry, kind: PARTS_OF_SPEECH[entry.pos], detail };
  }

  function buildGroupHit(group, matchedTarget = "") {
    const kind = [group.name && `group ${group.name}`, matchedTarget].filter(Boolean).join(" · ");
    return { entry: group.entry, anchor: group.anchor, kind, detail: group.label };
  }

  function buildSenseHit(group, sense) {
    const detail = group.name ? `${group.anchor}: ${group.label}` : group.label;
    const kind = `sense ${getNumber(sense)} · ${getKey(sense)}`;
    return { entry: group.entry, anchor: getKey(sense), title: replaceUnderscores(getLemma(sense)), kind, detail };
  }

  function buildPhraseHit(group, phrase) {
    const senses = group.senses.filter((sense) => getLemma(sense) === phrase);
    const kind = `${senses.length > 1 ? "senses" : "sense"} ${senses.map(getNumber).join(", ")}`;
    return { ...buildSenseHit(group, senses[0]), kind };
  }

  function* findEntries(predicate) {
    for (const entry of entries) if (predicate(entry)) yield buildEntryHit(entry);
  }

  // Match a group's id, one of its phrases, or a roleset, class or frame that it links to.
  function* findGroupsByTerm(substring) {
    const matchesTerm = (term) => `\n${normalizeText(term)}\n`.includes(substring);
    for (const group of groups) {
      if (!group.terms.includes(substring)) continue;
      const lemmas = [...new Set(group.senses.map(getLemma))];
      const phrases = lemmas.filter((lemma) => lemma !== group.entry.lemma && matchesTerm(lemma));
      if (phrases.length) yield* phrases.map((phrase) => buildPhraseHit(group, phrase));
      else yield buildGroupHit(group, group.targets.find(matchesTerm));
    }
  }

  function* findGroupsByLabel(query) {
    const words = stripPunctuation(query).split(" ").filter(Boolean).map((word) => ` ${word}`);
    if (!words.length) return;
    for (const group of groups) {
      if (words.every((word) => group.words.includes(word))) yield buildGroupHit(group);
    }
  }

  function* findSenses(lemma, predicate) {
    const entryGroups = groups.filter((group) => group.entry.name === lemma);
    for (const group of [...entryGroups, ...groups.filter((group) => group.terms.includes(`\n${lemma}\n`))]) {
      const matches = group.senses.filter((sense) => normalizeText(getLemma(sense)) === lemma && predicate(sense));
      yield* matches.map((sense) => buildSenseHit(group, sense));
    }
  }

  // The lemmas that `word` may be an inflection of, most likely first.
  function listLemmas(word, pos) {
    const listIrregular = (form) => irregularLemmas.get(`${form}-${pos}`) ?? [];
    const rankBySenseCount = (lemmas) =>
      [...lemmas].sort((a, b) => (senseCounts.get(`${b}-${pos}`) ?? 0) - (senseCounts.get(`${a}-${pos}`) ?? 0));
    const [regular, unlikely] = [[], []];
    for (const [suffix, replacement] of suffixRules[pos]) {
      if (!word.endsWith(suffix)) continue;
      const stem = word.slice(0, -suffix.length);
      // "hoping" is not a form of "hop", which has "hopping".
      const doublesConsonant = listIrregular(stem + stem.at(-1) + suffix).includes(stem + replacement);
      // "tapes" is not a form of "tap".
      const hasWrongSuffix = suffix === "es" && !/([sxzo]|[cs]h)$/.test(stem);
      (doublesConsonant || hasWrongSuffix ? unlikely : regular).push(stem + replacement);
      // WordNet omits some spelling changes: "blogged".
      if (!replacement && suffix !== "s") unlikely.push(stem.replace(/(.)\1$/, "$1").replace(/i$/, "y"));
    }
    return [...rankBySenseCount(listIrregular(word)), ...rankBySenseCount(regular), ...unlikely];
  }

  function* findLemma(lemma, pos) {
    yield* findEntries((entry) => entry.name === lemma && (!pos || entry.pos === pos));
    for (const hit of findGroupsByTerm(`\n${lemma}\n`)) {
      if (hit.title && (!pos || hit.entry.pos === pos)) yield hit;
    }
  }

  // A verb phrase inflects its first word: "called off", "took place".
  function* findInflected(query, onlyPos) {
    const [firstWord, ...otherWords] = query.split(" ");
    for (const pos of onlyPos ? [onlyPos] : POS_ORDER) {
      const lemmas = listLemmas(query, pos);
      if (pos === "v" && otherWords.length) {
        lemmas.push(...listLemmas(firstWord, pos).map((lemma) => [lemma, ...otherWords].join(" ")));
      }
      for (const lemma of new Set(lemmas)) yield* findLemma(lemma, pos);
    }
  }

  // A class is found by its name or number, with its subclasses: "13.3" is not in "113.31".
  function* findClass(query) {
    const escaped = query.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    const pattern = new RegExp(`${/^\d/.test(query) ? "[a-z]-" : "^"}${escaped}(?!\\d)`);
    for (const group of groups) {
      const target = group.terms.includes(query) && group.targets.find((name) => pattern.test(normalizeText(name)));
      if (target) yield buildGroupHit(group, target);
    }
  }

  // The best hits come first, and the caller stops once it has enough.
  // An identifier matches only itself: "face.02" is not "surface.02", nor "call-v.1" "call-v.10".
  return function* findHits(text) {
    const query = normalizeText(text).replace(/\s+/g, " ").trim();
    const [, keyLemma, keySuffix] = query.match(/^(.+?) ?(%.*)$/) ?? [];
    if (keyLemma) return yield* findSenses(keyLemma, (sense) => normalizeText(sense).startsWith(keyLemma + keySuffix));
    const [, senseLemma, sensePos, number] = query.match(/^(.+?)(?:[.-]([vnar]))?(?: ?# ?| )(\d+)$/) ?? [];
    if (senseLemma) {
      const hits = [...findSenses(senseLemma, (sense) => getNumber(sense) === number)];
      yield* hits.filter((hit) => !sensePos || hit.entry.pos === sensePos);
      if (query.includes("#")) return;
    }
    yield* findLemma(query);
    const [, lemma, pos] = query.match(/^(.+)[.-]([vnar])$/) ?? [];
    if (lemma) yield* findLemma(lemma, pos);
    yield* findInflected(lemma ?? query, pos);
    yield* findGroupsByTerm(`\n${query}\n`);
    const isGroupIdOrRoleset = /-[vnar]\.\S+$|^\D+\.\d\d$/.test(query);
    if (isGroupIdOrRoleset) return;
    yield* findEntries((entry) => entry.name.startsWith(query));
    if (/(^|-)\d[\d.-]*$/.test(query)) {
      yield* findClass(query);
      if (!query.includes(".")) yield* findGroupsByLabel(query);
      return;
    }
    if (query.includes(" ")) yield* findGroupsByTerm(`\n${query}`);
    yield* findGroupsByLabel(query);
    yield* findGroupsByTerm(`\n${query}`);
    // A later word of a phrase, class or frame.
    yield* findEntries((entry) => entry.name.replaceAll("-", " ").includes(` ${query}`));
    if (query.length > 2) yield* findGroupsByTerm(` ${query}`);
  };
}
