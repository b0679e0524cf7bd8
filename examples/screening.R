# A screening result, and a fit to the simulated study. Run from the repository's root.
library(httr2)
url <- Sys.getenv("LIKELIER_URL", "http://127.0.0.1:8000")

likelier <- function(path, body) {
  # Without digits = NA, jsonlite rounds to four decimals, which turns a prior of 3e-5 into 0.
  json <- jsonlite::toJSON(body, auto_unbox = TRUE, digits = NA, na = "null")
  request(paste0(url, "/v1/", path)) |>
    req_body_raw(json, "application/json") |>
    req_error(body = \(response) resp_body_json(response)$detail) |>
    req_perform() |>
    resp_body_json(simplifyVector = TRUE)
}

# list() keeps a single piece of evidence a JSON list.
screening <- likelier("diagnose", list(
  causes = list(
    list(name = "disease", prior = 3e-5, effects = list(positive = 0.99)),
    list(name = "healthy", effects = list(positive = 0.001))
  ),
  evidence = list("positive")
))
cat(sprintf("P(disease | positive) = %.6f\n", screening$results$posterior$disease))

study <- jsonlite::read_json("examples/fit.json")
study$data <- read.csv("examples/simulated-study.csv")
fits <- likelier("fit/judgments", study)$fits
print(data.frame(fits$group, fits[c("model", "r", "rmse", "aic")], delta = fits$parameters$delta))
