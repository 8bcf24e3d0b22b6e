# Writes r_fits.json: tree models and their rivals, fitted by lme4 and by mirt.
#
#     Rscript r_fits.R DATA_FOLDER ../../config/samples/big5.csv
#
# DATA_FOLDER holds big5/data.csv and mies/data.csv, as resources/ does after `make site`.
suppressMessages({library(lme4); library(mirt); library(jsonlite)})
arguments <- commandArgs(trailingOnly = TRUE)

# Recodes answers (0, 1, ...) as a list with one matrix of decisions for each node of a tree.
decisions <- function(codes, tree) {
  lapply(tree, function(node) matrix(node[codes + 1], nrow(codes), dimnames = dimnames(codes)))
}

by_glmer <- function(nodes, theta_per_node = TRUE) {
  long <- na.omit(do.call(rbind, lapply(names(nodes), function(node) {
    wide <- nodes[[node]]
    data.frame(id = c(row(wide)), item = colnames(wide)[col(wide)], node = node, y = c(wide))
  })))
  long$node <- factor(long$node, names(nodes))
  long$cell <- paste(long$item, long$node, sep = ":")
  long$cell <- factor(long$cell, unique(long$cell))
  formula <- if (theta_per_node) y ~ 0 + cell + (0 + node | id) else y ~ 0 + cell + (1 | id)
  fit <- glmer(formula, long, binomial, nAGQ = 0)
  spread <- VarCorr(fit)$id
  thetas <- if (theta_per_node) names(nodes) else "(Intercept)"
  result <- list(
    loglik = as.numeric(logLik(fit)), parameters = attr(logLik(fit), "df"), aic = AIC(fit),
    sd = as.list(setNames(attr(spread, "stddev"), thetas))
  )
  if (theta_per_node) {
    pairs <- t(combn(length(thetas), 2))
    labels <- paste(thetas[pairs[, 1]], thetas[pairs[, 2]], sep = ":")
    result$correlation <- as.list(setNames(attr(spread, "correlation")[pairs], labels))
  }
  c(result, list(easiness = as.list(setNames(lme4::fixef(fit), levels(long$cell)))))
}

by_mirt <- function(wide, model, itemtype, errors = FALSE, ...) {
  fit <- mirt(wide, model, itemtype = itemtype, SE = errors, verbose = FALSE, ...)
  items <- lapply(coef(fit, printSE = errors)[colnames(wide)], function(item) {
    values <- as.list(item[1, grepl("^(a[0-9]|d)", colnames(item))])
    if (errors) c(values, list(se_a1 = item["SE", "a1"], se_d = item["SE", "d"])) else values
  })
  list(
    loglik = extract.mirt(fit, "logLik"), parameters = extract.mirt(fit, "nest"),
    aic = extract.mirt(fit, "AIC"), covariance = unname(coef(fit, simplify = TRUE)$cov), items = items
  )
}

side_by_side <- function(nodes) {
  wide <- do.call(cbind, nodes)
  colnames(wide) <- paste(rep(names(nodes), each = ncol(nodes[[1]])), colnames(wide), sep = "_")
  wide
}

tree_by_mirt <- function(nodes, theta_per_node = TRUE) {
  loadings <- diag(length(nodes))[rep(seq_along(nodes), each = ncol(nodes[[1]])), ]
  colnames(loadings) <- names(nodes)
  model <- if (theta_per_node) mirt.model(loadings, COV = diag(length(nodes)) == 0) else 1
  by_mirt(side_by_side(nodes), model, "Rasch")
}

conscientiousness_sample <- function() {
  codes <- as.matrix(read.delim(file.path(arguments[1], "big5/data.csv"))[paste0("C", 1:10)]) - 1
  codes[, c(2, 4, 6, 8)] <- 4 - codes[, c(2, 4, 6, 8)]
  codes <- codes[rev(read.csv(arguments[2]))[[1]], ]
  tree <- decisions(codes, list(
    side = c(1, 1, 0, 1, 1), direction = c(0, 0, NA, 1, 1), extreme = c(1, 0, NA, 0, 1)
  ))
  steps <- decisions(codes, list(
    step1 = c(0, 1, 1, 1, 1), step2 = c(NA, 0, 1, 1, 1),
    step3 = c(NA, NA, 0, 1, 1), step4 = c(NA, NA, NA, 0, 1)
  ))
  list(
    glmer_nagq0_one_theta = by_glmer(tree, FALSE),
    glmer_nagq0_theta_per_node = by_glmer(tree),
    mirt_tree_one_theta = tree_by_mirt(tree, FALSE),
    mirt_tree_theta_per_node = tree_by_mirt(tree),
    mirt_sequential_one_theta = tree_by_mirt(steps, FALSE),
    mirt_graded = by_mirt(codes, 1, "graded"),
    mirt_partial_credit = by_mirt(codes, 1, "Rasch"),
    mirt_gpcm = by_mirt(codes, 1, "gpcm"),
    mirt_gpcm_with_extreme_dimension = by_mirt(
      codes, mirt.model("C = 1-10\nE = 1-10\nCOV = C*E"), "gpcm",
      gpcm_mats = rep(list(cbind(0:4, c(1, 0, 0, 0, 1))), 10)
    )
  )
}

extraversion_all_respondents <- function() {
  survey <- read.delim(file.path(arguments[1], "mies/data.csv"))
  items <- c(81:85, 89:91)
  answers <- as.matrix(survey[paste0("Q", items, "A")])
  answers[, 1:5] <- 6 - answers[, 1:5]
  fast <- as.matrix(survey[paste0("Q", items, "E")]) < 2000
  colnames(fast) <- items
  trait <- ifelse(fast, NA, answers >= 4)
  list(glmer_nagq0_speed_tree = by_glmer(list(fast = fast + 0, trait = trait + 0)))
}

verbal_aggression <- function() {
  codes <- tapply(as.integer(VerbAgg$resp) - 1, VerbAgg[c("id", "item")], c)
  steps <- decisions(codes, list(step1 = c(0, 1, 1), step2 = c(NA, 0, 1)))
  list(
    glmer_nagq0_linear_theta_per_node = by_glmer(steps),
    mirt_linear_theta_per_node = tree_by_mirt(steps),
    mirt_linear_one_theta = tree_by_mirt(steps, FALSE),
    mirt_rasch_first_step = by_mirt(side_by_side(steps[1]), 1, "Rasch"),
    mirt_2pl_first_step = by_mirt(side_by_side(steps[1]), 1, "2PL", errors = TRUE)
  )
}

fits <- list(
  conscientiousness_sample = conscientiousness_sample(),
  extraversion_all_respondents = extraversion_all_respondents(),
  verbal_aggression = verbal_aggression()
)
write_json(fits, "r_fits.json", auto_unbox = TRUE, digits = 5, pretty = TRUE)
