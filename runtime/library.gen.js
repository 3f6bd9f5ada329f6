// Code generated from library.ts by go generate. DO NOT EDIT.
(function () { var __shipped;

// library.ts
var MOST_TRIES = 64;
function deepFreeze(value) {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value) && !ArrayBuffer.isView(value)) {
    for (const member of Object.values(Object.freeze(value))) deepFreeze(member);
  }
  return value;
}
var isAtom = (source) => "ref" in source;
var isDerived = (source) => "compute" in source;
var refOf = (target) => isAtom(target) ? target.ref : target;
function unwrap(target, stored) {
  if (!isAtom(target)) return stored;
  if (target.shape === void 0) return stored === void 0 ? target.initial : stored;
  const tagged = stored;
  return tagged?.shape === target.shape && tagged.value !== void 0 ? tagged.value : target.initial;
}
function wrap(target, value) {
  return isAtom(target) && target.shape !== void 0 ? { shape: target.shape, value } : value;
}
function library() {
  const computed = /* @__PURE__ */ new WeakMap();
  async function reading($, source) {
    if (!isDerived(source)) {
      const { value, version } = await $.state.get(refOf(source));
      return { value: unwrap(source, value), stamp: String(version) };
    }
    const parts = await Promise.all(source.sources.map((part) => reading($, part)));
    const stamp = parts.map((part) => part.stamp).join();
    let known = computed.get(source);
    if (known?.stamp !== stamp) {
      known = { value: source.compute(...parts.map((part) => part.value)), stamp };
      computed.set(source, known);
    }
    return known;
  }
  return {
    atom(ref, initial, options) {
      return deepFreeze({ ref: { ...ref }, initial, ...options?.shape !== void 0 && { shape: options.shape } });
    },
    derive(sources, compute) {
      return Object.freeze({ sources: Object.freeze([...sources]), compute });
    },
    memberOf(family, e) {
      const ref = Object.freeze({ ...refOf(family), id: e.requestId });
      return isAtom(family) ? Object.freeze({ ...family, ref }) : ref;
    },
    async read($, source) {
      return (await reading($, source)).value;
    },
    async update($, target, change, options) {
      const ref = refOf(target);
      for (let tries = 0; tries < MOST_TRIES; tries++) {
        const { value, version } = await $.state.get(ref);
        const changed = change(unwrap(target, value));
        const { isSet } = await $.state.set(ref, wrap(target, changed), { ifVersion: version, lasts: options?.lasts });
        if (isSet) return changed;
      }
      throw new Error(`update: ${ref.plugin}'s ${ref.key} was written by others ${MOST_TRIES} times in a row`);
    }
  };
}

// <stdin>
__shipped = library;
return __shipped })()
