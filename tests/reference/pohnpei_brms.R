# Writes pohnpei_brms.json: the posterior of the Pohnpei model, sampled by brms.
#
#     Rscript pohnpei_brms.R PREPARED.csv [ITERATIONS]
#
# PREPARED.csv is the output of workflow/scripts/prepare_pohnpei.py. Half of the iterations of each
# of the four chains are warm-up. A new run agrees with an earlier one within Monte Carlo error.
suppressMessages({library(brms); library(posterior); library(jsonlite)})
arguments <- c(commandArgs(trailingOnly = TRUE), 2000)

people <- read.csv(arguments[1], na.strings = "", encoding = "UTF-8")
factors <- c(
  age = "age", gender = "gender", current_muni = "municipality", education = "education",
  elementary_type = "elementary", hs_type = "high_school"
)
items <- sort(setdiff(names(people), c("id", factors)), method = "radix")
people <- people[rowSums(!is.na(people[items])) > 0, ]
people$age <- sub("\u2013", " -- ", people$age)
people[factors] <- lapply(people[factors], function(x) factor(x, sort(unique(x), method = "radix")))
options(contrasts = c("contr.sum", "contr.poly"))
terms <- model.matrix(~ age + gender + municipality + education + elementary * high_school, people)[, -1]
colnames(terms) <- paste0("x", seq_len(ncol(terms)))
answers <- as.matrix(people[items])
long <- na.omit(data.frame(
  id = c(row(answers)), item = items[col(answers)], y = c(answers), terms[row(answers), ], row.names = NULL
))

model <- bf(
  y ~ exp(logalpha) * eta,
  reformulate(c("1", colnames(terms), "(1 | i | item)", "(1 | id)"), "eta"),
  logalpha ~ 1 + (1 | i | item),
  nl = TRUE
)
priors <- c(
  prior(normal(0, 1), class = b, nlpar = eta),
  prior(normal(0.5, 1), class = b, nlpar = logalpha),
  prior(constant(1), class = sd, group = id, nlpar = eta),
  prior(normal(0, 1), class = sd, group = item, nlpar = eta),
  prior(normal(0, 1), class = sd, group = item, nlpar = logalpha),
  prior(lkj(2), class = cor)
)
fit <- brm(model, long, bernoulli(), prior = priors, seed = 1, chains = 4, iter = as.integer(arguments[2]))
draws <- as.matrix(fit)

summarise <- function(values) {
  by_chain <- matrix(values, ncol = 4)
  list(mean = mean(values), sd = sd(values), mcse = mcse_mean(by_chain), ess_bulk = round(ess_bulk(by_chain)))
}
# The ability that the covariates predict, with a row for each draw and a column for each person.
predicted <- draws[, paste0("b_eta_", colnames(terms))] %*% t(terms)

describe_item <- function(item) {
  total <- function(part) {
    draws[, sprintf("b_%s_Intercept", part)] + draws[, sprintf("r_item__%s[%s,Intercept]", part, item)]
  }
  easiness <- total("eta")
  log_slope <- total("logalpha")
  thetas <- seq(-6, 6, by = 0.2)
  share_at <- sapply(thetas, function(theta) rowMeans(plogis(exp(log_slope) * (easiness + predicted + theta))))
  list(
    easiness = summarise(easiness), log_discrimination = summarise(log_slope),
    implied_share = summarise(share_at %*% dnorm(thetas) / sum(dnorm(thetas))),
    observed_share = mean(answers[, item], na.rm = TRUE)
  )
}
describe_levels <- function(column) {
  lapply(split(seq_len(nrow(people)), people[[column]]), function(members) {
    c(list(n = length(members)), summarise(rowMeans(predicted[, members, drop = FALSE])))
  })
}
hyperparameters <- c(
  b0 = "b_eta_Intercept", b1 = "b_logalpha_Intercept", sd_easiness = "sd_item__eta_Intercept",
  sd_log_discrimination = "sd_item__logalpha_Intercept",
  correlation = "cor_item__eta_Intercept__logalpha_Intercept"
)
write_json(
  list(
    hyperparameters = lapply(hyperparameters, function(name) summarise(draws[, name])),
    items = sapply(items, describe_item, simplify = FALSE),
    group_mean_ability = lapply(factors, describe_levels)
  ),
  "pohnpei_brms.json", auto_unbox = TRUE, digits = 4, pretty = TRUE
)
