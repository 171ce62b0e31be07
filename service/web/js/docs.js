// The API browser. Its online validator is off, because that lives on another host.

Reflect.get(window, "SwaggerUIBundle")({
  url: "openapi.yaml",
  dom_id: "#api",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
});
