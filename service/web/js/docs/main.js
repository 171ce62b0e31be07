// The API browser. Its online validator is off, because that lives on another host.

import { INSTRUCTIONS, learnFrom, makeReal } from "./examples.js";

// These end the wait for players, or come after it, so they are listed last.
const LATE = ["/start", "/rematch", "/rematch/commitment"];
// Swagger UI can't open a socket, and would wait for ever for a feed's end.
const ENDLESS = /\/(feed|socket)$/;

/** @param {Map<string, any>} operation */
const lateness = (operation) => LATE.findIndex((end) => operation.get("path").endsWith(end));

/** @param {(spec: object) => unknown} load */
const withInstructions = (load) => (/** @type {{info: {description: string}}} */ spec) =>
  load({ ...spec, info: { ...spec.info, description: spec.info.description + INSTRUCTIONS } });

/** @param {unknown} _state @param {string} path */
const canBeTried = (_state, path) => !ENDLESS.test(path);

const plugin = () => ({
  statePlugins: {
    spec: {
      wrapActions: { updateJsonSpec: withInstructions },
      wrapSelectors: { allowTryItOutFor: () => canBeTried },
    },
  },
});

Reflect.get(window, "SwaggerUIBundle")({
  url: "openapi.yaml",
  dom_id: "#api",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
  operationsSorter: (/** @type {Map<string, any>} */ a, /** @type {Map<string, any>} */ b) =>
    lateness(a) - lateness(b),
  plugins: [plugin],
  requestInterceptor: makeReal,
  responseInterceptor: learnFrom,
});
