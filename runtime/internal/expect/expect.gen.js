// Code generated from expect.ts by go generate. DO NOT EDIT.
(function () { var __shipped;

// equal.ts
var Asymmetric = class {
  constructor(describe, test) {
    this.describe = describe;
    this.test = test;
  }
  describe;
  test;
  get text() {
    return this.describe();
  }
};
var isObject = (value) => typeof value === "object" && value !== null;
var OPAQUE = /^\[object (Error|URL|URLSearchParams|ArrayBuffer|Promise|Number|Boolean)\]$/;
function equal(received, expected, mode, blind) {
  return same(received, expected, { mode, blind, open: [] });
}
function same(a, b, how) {
  if (!isObject(b)) return Object.is(a, b);
  if (b instanceof Asymmetric) return b.test(a);
  if (a === b) return true;
  if (!isObject(a)) return false;
  const { open } = how;
  for (let i = 0; i < open.length; i += 2) if (open[i] === a && open[i + 1] === b) return true;
  if (how.mode === "strict" && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  open.push(a, b);
  const result = sameObjects(a, b, how);
  open.length -= 2;
  return result;
}
function sameObjects(a, b, how) {
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let i = 0; i < b.length; i++) if (!same(a[i], b[i], how)) return false;
    return true;
  }
  return a.constructor === Object && b.constructor === Object ? sameFields(a, b, how) : sameInstances(a, b, how);
}
function sameInstances(a, b, how) {
  if (a instanceof Date || b instanceof Date) {
    return a instanceof Date && b instanceof Date && Object.is(a.getTime(), b.getTime());
  }
  if (a instanceof RegExp || b instanceof RegExp) {
    return a instanceof RegExp && b instanceof RegExp && a.source === b.source && a.flags === b.flags;
  }
  if (a instanceof Map || b instanceof Map) {
    if (!(a instanceof Map && b instanceof Map) || a.size !== b.size) return false;
    return [...b].every(([key, value]) => a.has(key) && same(a.get(key), value, how));
  }
  if (a instanceof Set || b instanceof Set) {
    if (!(a instanceof Set && b instanceof Set) || a.size !== b.size) return false;
    const members = [...a];
    return [...b].every((wanted) => a.has(wanted) || members.some((member) => same(member, wanted, how)));
  }
  const opaque = OPAQUE.exec(Object.prototype.toString.call(b));
  if (opaque) how.blind?.(opaque[1]);
  return sameFields(a, b, how);
}
function sameFields(a, b, how) {
  const isPartial = how.mode === "partial";
  const keys = keysOf(b, how.mode);
  if (!isPartial && keys.length !== keysOf(a, how.mode).length) return false;
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (!(isPartial ? key in a : Object.hasOwn(a, key)) || !same(a[key], b[key], how)) return false;
  }
  return true;
}
function keysOf(fields, mode) {
  const keys = Object.keys(fields);
  if (mode !== "loose") return keys;
  let kept = 0;
  for (let i = 0; i < keys.length; i++) if (fields[keys[i]] !== void 0) keys[kept++] = keys[i];
  keys.length = kept;
  return keys;
}

// matchers.ts
var itemsOf = (value) => typeof value?.[Symbol.iterator] === "function" ? [...value] : void 0;
var onText = (holds) => (received, [expected]) => typeof received === "string" ? holds(received, expected) : void 0;
var matchesText = (text, pattern) => typeof pattern === "string" ? text.includes(pattern) : pattern instanceof RegExp && pattern.test(text);
var messageOf = (thrown) => String(isObject(thrown) ? thrown.message ?? "" : thrown);
var lengthOf = (value) => value?.length;
function hasProperty(received, args, blind) {
  const [path, expected] = args;
  let value = received;
  for (const key of typeof path === "string" ? path.split(".") : path) {
    if (value === void 0 || value === null || !(key in Object(value))) return false;
    value = value[key];
  }
  return args.length < 2 || equal(value, expected, "loose", blind);
}
function throws({ threw, thrown }, expected) {
  if (!threw || expected === void 0) return threw;
  if (typeof expected === "function") return thrown instanceof expected;
  if (isObject(expected) && !(expected instanceof RegExp)) return messageOf(thrown) === expected.message;
  return matchesText(messageOf(thrown), expected);
}
var matchers = {
  toBe: (received, args) => Object.is(received, args[0]),
  toEqual: (received, args, blind) => equal(received, args[0], "loose", blind),
  toStrictEqual: (received, args, blind) => equal(received, args[0], "strict", blind),
  toMatchObject: (received, args, blind) => isObject(received) ? equal(received, args[0], "partial", blind) : void 0,
  toContain: (received, [item]) => typeof received === "string" ? typeof item === "string" && received.includes(item) : itemsOf(received)?.includes(item),
  toContainEqual: (received, [item], blind) => itemsOf(received)?.some((each) => equal(each, item, "loose", blind)),
  toHaveLength: (received, [length]) => typeof lengthOf(received) === "number" ? lengthOf(received) === length : void 0,
  toHaveProperty: hasProperty,
  toBeUndefined: (received) => received === void 0,
  toBeDefined: (received) => received !== void 0,
  toBeNull: (received) => received === null,
  toBeTruthy: (received) => Boolean(received),
  toBeFalsy: (received) => !received,
  toBeNaN: (received) => Number.isNaN(received),
  toBeGreaterThan: (received, [bound]) => received > bound,
  toBeGreaterThanOrEqual: (received, [bound]) => received >= bound,
  toBeLessThan: (received, [bound]) => received < bound,
  toBeLessThanOrEqual: (received, [bound]) => received <= bound,
  toMatch: onText(matchesText),
  toStartWith: onText((text, prefix) => typeof prefix === "string" && text.startsWith(prefix)),
  toEndWith: onText((text, suffix) => typeof suffix === "string" && text.endsWith(suffix)),
  toBeInstanceOf: (received, [type]) => typeof type === "function" && received instanceof type,
  toThrow: (call2, [expected]) => throws(call2, expected)
};

// expect.ts
function call(body) {
  try {
    body();
    return { threw: false };
  } catch (thrown) {
    return { threw: true, thrown };
  }
}
function makeExpect(explain, vacuous) {
  class Expectation {
    constructor(received, message, settling, negated, error) {
      this.received = received;
      this.message = message;
      this.settling = settling;
      this.negated = negated;
      this.error = error;
    }
    received;
    message;
    settling;
    negated;
    error;
    get not() {
      return this.negated ? void 0 : new Expectation(this.received, this.message, this.settling, true);
    }
    get resolves() {
      return this.awaiting("resolves");
    }
    get rejects() {
      return this.awaiting("rejects");
    }
    awaiting(settling) {
      return this.negated || this.settling ? void 0 : new Expectation(this.received, this.message, settling, false);
    }
  }
  function fail(of, name, args, received, why) {
    throw explain().failure({ ...of, name, args, received, why, Pattern: Asymmetric });
  }
  function check(of, name, args, value) {
    let received = value;
    if (name === "toThrow") {
      if (of.settling === "rejects") received = { threw: true, thrown: value };
      else if (typeof value === "function") received = call(value);
      else fail(of, name, args, value, "not a function");
    }
    let unseen;
    const holds = matchers[name](received, args, (kind) => {
      unseen = kind;
    });
    if (holds === true === of.negated) fail(of, name, args, received, "mismatch");
    if (holds === void 0) vacuous(explain().wrongType(name, received));
    else if (holds && unseen) vacuous(explain().blindSpot(name, unseen));
  }
  async function checkSettled(asked, name, args) {
    const of = new Expectation(asked.received, asked.message, asked.settling, asked.negated, new Error());
    let value;
    let settled = "resolves";
    try {
      value = await of.received;
    } catch (reason) {
      value = reason;
      settled = "rejects";
    }
    if (settled !== of.settling) fail(of, name, args, value, "settled otherwise");
    check(of, name, args, value);
  }
  for (const name of Object.keys(matchers)) {
    Object.defineProperty(Expectation.prototype, name, {
      get() {
        return (...args) => this.settling ? checkSettled(this, name, args) : check(this, name, args, this.received);
      }
    });
  }
  const pattern = (label, sample, test) => new Asymmetric(() => `${label} ${explain().show(sample, Asymmetric)}`, test);
  const present = (value) => value !== void 0 && value !== null;
  return Object.assign((received, message) => new Expectation(received, message, "", false), {
    any(type) {
      const text = `Any<${type.name}>`;
      return new Asymmetric(
        () => text,
        (value) => present(value) && Object(value) instanceof type
      );
    },
    anything: () => new Asymmetric(() => "Anything", present),
    stringContaining: (part) => pattern("StringContaining", part, (value) => typeof value === "string" && value.includes(part)),
    stringMatching: (source) => pattern("StringMatching", source, (value) => typeof value === "string" && new RegExp(source).test(value)),
    objectContaining: (shape) => pattern("ObjectContaining", shape, (value) => isObject(value) && equal(value, shape, "partial")),
    arrayContaining: (items) => pattern(
      "ArrayContaining",
      items,
      (value) => Array.isArray(value) && items.every((item) => value.some((each) => equal(each, item, "loose")))
    )
  });
}

// <stdin>
__shipped = makeExpect;
return __shipped })()
