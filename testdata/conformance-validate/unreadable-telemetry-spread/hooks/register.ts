export function register(on, options) {
  on('telemetry.log', { ...options, to: 'collector' }, ($, e, next) => next(e))
}
