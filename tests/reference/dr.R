# The recipe for dr.json: Rscript dr.R, in this folder, with the packages dr 3.0.11 and jsonlite.
# sample.csv holds simulated values: correlated skewed predictors, a continuous response y, and
# `tied`, a rounded copy of it.
library(dr)
sample <- read.csv("sample.csv")
x <- as.matrix(sample[, 1:6])
cases <- expand.grid(method = c("sir", "save", "phdy", "phdres"), response = c("y", "tied"),
                     n_slices = c(6, 11), stringsAsFactors = FALSE)
cases <- cases[cases$method %in% c("sir", "save") | cases$n_slices == 6, ]
fits <- lapply(seq_len(nrow(cases)), function(i) {
  case <- cases[i, ]
  y <- sample[[case$response]]
  fit <- dr(y ~ x, method = case$method, nslices = case$n_slices, numdir = 3)
  c(as.list(case), list(eigenvalues = fit$evalues, directions = t(unname(fit$evectors[, 1:3])),
                        slice_sizes = as.numeric(fit$slice.info$slice.sizes)))
})
writeLines(paste0("[", paste(sapply(fits, jsonlite::toJSON, digits = NA, auto_unbox = TRUE),
                             collapse = ",\n"), "]"), "dr.json")
