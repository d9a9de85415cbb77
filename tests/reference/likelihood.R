# The recipe for likelihood.json: Rscript likelihood.R, in this folder, with the packages dr 3.0.11,
# ldr 1.3.3 and jsonlite. sample.csv is described in dr.R.
library(dr)
library(ldr)
set.seed(1)
sample <- read.csv("sample.csv")
x <- as.matrix(sample[, 1:6])
y <- sample$y
classes <- 1 + (y > quantile(y, 1 / 3)) + (y > quantile(y, 2 / 3))
rows <- function(columns) t(unname(as.matrix(columns)))

ire <- dr(y ~ x, method = "ire", nslices = 5, numdir = 4)
results <- list(
  classes = classes,
  ire = list(statistic = summary(ire)$test$Test[1:4],
             bases = lapply(1:3, function(d) rows(dr.basis(ire, d))),
             marginal = dr.coordinate.test(ire, diag(6)[, 1:4])$Test,
             conditional = sapply(1:2, function(d) dr.coordinate.test(ire, diag(6)[, 1:4], d = d)$Test)))
for (structure in c("iso", "aniso", "unstr")) {
  results$pfc[[structure]] <- lapply(1:2, function(d) {
    fit <- pfc(x, y, fy = bf(y, "poly", degree = 3), numdir = d, structure = structure, eps_aniso = 1e-12)
    list(loglik = fit$loglik, parameters = fit$numpar, basis = rows(solve(fit$Deltahat, fit$Gammahat)))
  })
}
# ldr writes to R's base environment, which is locked from R 4.1 on.
writable <- list2env(list(.BaseNamespaceEnv = globalenv()), parent = asNamespace("ldr"))
environment(lad) <- environment(core) <- writable
results$lad <- lapply(lad(x, classes, numdir = 2, numdir.test = TRUE)$Gammahat[2:3], rows)
results$core <- lapply(1:3, function(d) rows(core(x, classes, numdir = d)$Gammahat))
writeLines(jsonlite::toJSON(results, digits = NA, auto_unbox = TRUE), "likelihood.json")
