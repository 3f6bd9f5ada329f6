// Code generated from turns.ts by go generate. DO NOT EDIT.
(function () { var __shipped;

// turns.ts
var turns_default = () => (body) => body();

// <stdin>
__shipped = turns_default;
return __shipped })()
