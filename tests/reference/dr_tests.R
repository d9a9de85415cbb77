# The recipe for dr_tests.json: Rscript dr_tests.R, in this folder, with dr 3.0.11 and jsonlite.
library(dr)
sample <- read.csv("sample.csv")
fits <- lapply(c("sir", "save", "phdy", "phdres"), function(method) {
  fit <- dr(y ~ x1 + x2 + x3 + x4 + x5 + x6, data = sample, method = method, nslices = 6)
  tests <- dr.test(fit, numdir = 4)
  case <- list(method = method, statistic = tests[, 1], df = tests[, 2], p_value = tests[, 3])
  kept <- ~ x1 + x2 + x3 + x6
  if (method %in% c("sir", "save")) case$marginal <- unlist(dr.coordinate.test(fit, kept))[[1]]
  if (method == "sir") case$given_two <- unlist(dr.coordinate.test(fit, kept, d = 2))[[1]]
  case
})
writeLines(paste0("[", paste(sapply(fits, jsonlite::toJSON, digits = NA, auto_unbox = TRUE),
                             collapse = ",\n"), "]"), "dr_tests.json")
