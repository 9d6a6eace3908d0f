# Reference results from R's lm(), for checking an independent implementation.
#
#   Rscript reference.R     reads ../../data/*.csv, writes reference.json beside this file
#
# Needs jsonlite, lmtest and sandwich. Numbers carry 17 significant digits, so they read
# back as the same doubles; a value that is undefined for a model is null.
# The conventions behind each field are listed under meta.conventions in the output.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
here <- if (length(script)) dirname(normalizePath(gsub("~+~", " ", script, fixed = TRUE))) else "."
options(width = 80, digits = 7, useFancyQuotes = FALSE, warn = 1)

MAX_DIAGNOSTIC_ROWS <- 250

# ---- JSON: jsonlite rounds to 15 digits, so numbers are formatted here ----

num_text <- function(x) ifelse(is.finite(x), sprintf("%.17g", as.double(x)), "null")
verbatim <- function(text) structure(text, class = "json")
scalar <- function(x) {
  stopifnot(length(x) == 1)
  verbatim(unname(num_text(x)))
}
vec <- function(x) verbatim(paste0("[", paste(num_text(x), collapse = ","), "]"))
bounds <- function(m) list(lower = vec(m[, ncol(m) - 1]), upper = vec(m[, ncol(m)]))
chr <- function(x) I(as.character(x))

# ---- Models ----

# `rows` selects data: list(drop = i), list(head = n), or list(column = , equals = ).
spec <- function(data, formula, new, rows = NULL) {
  list(data = data, formula = formula, new = new, rows = rows)
}
heads <- data.frame(head_size = c(3000, 4000, 5000))
people <- data.frame(heads, gender = c("F", "M", "M"), age = c("46+", "20-46", "46+"))
carats <- data.frame(carat = c(0.16, 0.27, 0.34))
without_210 <- list(drop = 210L)
quartet <- function(i) {
  spec("anscombe", "y ~ x", data.frame(x = c(4, 9, 19)), list(column = "set", equals = i))
}

specs <- list(
  brain_236 = spec("brainhead", "brain_weight ~ head_size", heads, without_210),
  brain_first_20 = spec("brainhead", "brain_weight ~ head_size", heads, list(head = 20L)),
  brain_237 = spec("brainhead", "brain_weight ~ head_size", heads),
  brain_factors = spec("brainhead", "brain_weight ~ head_size + gender + age", people, without_210),
  brain_interaction = spec("brainhead", "brain_weight ~ head_size * gender", people[1:2], without_210),
  diamond = spec("diamond", "price ~ carat", carats),
  # scale() keeps the training mean for predict(); I(carat - mean(carat)) would not.
  diamond_centred = spec("diamond", "price ~ scale(carat, scale = FALSE)", carats),
  diamond_x10 = spec("diamond", "price ~ I(carat * 10)", carats),
  diamond_intercept_only = spec("diamond", "price ~ 1", carats),
  diamond_no_intercept = spec("diamond", "price ~ 0 + carat", carats),
  anscombe_1 = quartet(1L), anscombe_2 = quartet(2L),
  anscombe_3 = quartet(3L), anscombe_4 = quartet(4L),
  galton = spec("galton", "child ~ parent", data.frame(parent = c(64, 68, 72))),
  mtcars_multiple = spec("mtcars", "mpg ~ wt + hp + am",
                         data.frame(wt = c(2, 3, 5), hp = c(70, 150, 250), am = c(1, 1, 0))),
  mtcars_three_levels = spec("mtcars", "mpg ~ wt + factor(cyl)",
                             data.frame(wt = c(2, 3, 5), cyl = c(4, 6, 8))),
  mammals_log_log = spec("mammals", "log(brain_weight) ~ log(body_weight)",
                         data.frame(body_weight = c(0.1, 62, 5000))),
  cars_quadratic = spec("cars", "distance ~ speed + I(speed^2)", data.frame(speed = c(10, 21, 30)))
)

load_rows <- function(s) {
  d <- read.csv(file.path(here, "..", "..", "data", paste0(s$data, ".csv")))
  if (s$data == "brainhead") {
    d$gender <- factor(d$gender, c("F", "M"))
    d$age <- factor(d$age, c("20-46", "46+"))
  }
  r <- s$rows
  if (!is.null(r$drop)) d <- d[-r$drop, ]
  if (!is.null(r$head)) d <- head(d, r$head)
  if (!is.null(r$column)) d <- d[d[[r$column]] == r$equals, ]
  d
}

test_result <- function(t) {
  out <- list(statistic = scalar(t$statistic), p_value = scalar(t$p.value))
  if (!is.null(t$parameter)) out$df <- scalar(t$parameter)
  out
}

# The line qqline() draws: through the first and third quartiles.
quartile_line <- function(v) {
  y <- quantile(v, c(0.25, 0.75), names = FALSE, type = 7)
  x <- qnorm(c(0.25, 0.75))
  slope <- diff(y) / diff(x)
  list(slope = scalar(slope), intercept = scalar(y[1] - slope * x[1]))
}

diagnostics <- function(fit) {
  e <- resid(fit)
  h <- hatvalues(fit)
  # At leverage 1 these quantities are 0/0, whatever rounding makes of them.
  exact <- h > 1 - 1e-10
  masked <- function(v) vec(replace(v, exact, NA))
  has_slope <- length(attr(terms(fit), "term.labels")) > 0
  has_intercept <- attr(terms(fit), "intercept") == 1
  bp <- function(studentize) {
    if (has_slope && has_intercept) test_result(lmtest::bptest(fit, studentize = studentize))
  }
  list(
    residuals = vec(e),
    hatvalues = vec(h),
    rstandard = masked(rstandard(fit)),
    rstudent = masked(rstudent(fit)),
    cooks_distance = masked(cooks.distance(fit)),
    qqnorm_x_sorted = vec(sort(qqnorm(e, plot.it = FALSE)$x)),
    qqline_residuals = quartile_line(e),
    qqline_scaled_residuals = quartile_line(e / sigma(fit)),
    qqline_rstandard = quartile_line(rstandard(fit)[!exact]),
    shapiro = test_result(shapiro.test(e)),
    bptest = bp(TRUE),
    bptest_not_studentized = bp(FALSE),
    durbin_watson = scalar(lmtest::dwtest(fit, exact = FALSE)$statistic),
    hc3_se = if (!any(exact)) vec(sqrt(diag(sandwich::vcovHC(fit, type = "HC3"))))
  )
}

describe <- function(s) {
  assign(s$data, load_rows(s))
  fit <- eval(bquote(lm(.(str2lang(s$formula)), data = .(as.name(s$data)))))
  sm <- summary(fit)
  co <- coef(sm)
  f <- sm$fstatistic
  a <- anova(fit)
  mean_band <- predict(fit, s$new, interval = "confidence", se.fit = TRUE)
  list(
    data = paste0(s$data, ".csv"),
    rows = s$rows,
    formula = s$formula,
    n = nobs(fit),
    df_residual = fit$df.residual,
    terms = chr(rownames(co)),
    coefficients = list(estimate = vec(co[, 1]), std_error = vec(co[, 2]),
                        t_value = vec(co[, 3]), p_value = vec(co[, 4])),
    vcov = lapply(seq_len(nrow(co)), function(i) vec(vcov(fit)[i, ])),
    confint_95 = bounds(confint(fit, level = 0.95)),
    confint_90 = bounds(confint(fit, level = 0.90)),
    sigma = scalar(sm$sigma),
    r_squared = scalar(sm$r.squared),
    adj_r_squared = scalar(sm$adj.r.squared),
    f_test = if (!is.null(f)) {
      list(statistic = scalar(f[1]), df1 = scalar(f[2]), df2 = scalar(f[3]),
           p_value = scalar(pf(f[1], f[2], f[3], lower.tail = FALSE)))
    },
    log_lik = scalar(logLik(fit)),
    aic = scalar(AIC(fit)),
    bic = scalar(BIC(fit)),
    anova = list(source = chr(rownames(a)), df = vec(a$Df), sum_sq = vec(a$`Sum Sq`),
                 mean_sq = vec(a$`Mean Sq`), f_value = vec(a$`F value`), p_value = vec(a$`Pr(>F)`)),
    predict = list(
      newdata = lapply(s$new, function(v) if (is.numeric(v)) vec(v) else chr(v)),
      fit = vec(mean_band$fit[, "fit"]),
      se_fit = vec(mean_band$se.fit),
      confidence_95 = bounds(mean_band$fit),
      prediction_95 = bounds(predict(fit, s$new, interval = "prediction"))
    ),
    diagnostics = if (nobs(fit) <= MAX_DIAGNOSTIC_ROWS) diagnostics(fit),
    summary_text = chr(capture.output(print(sm)))
  )
}

meta <- list(
  r_version = R.version.string,
  packages = sapply(c("lmtest", "sandwich", "jsonlite"),
                    function(p) as.character(packageVersion(p)), simplify = FALSE),
  conventions = list(
    rows = "null: all rows; drop: omit that data row (counted from 1); head: the first rows; column/equals: a filter.",
    factors = "Treatment coding. Reference levels: gender F, age 20-46, cyl 4.",
    aic_bic = "Sigma counts as a parameter, so k is the number of coefficients plus 1.",
    no_intercept = "Without an intercept, R-squared and F compare with y = 0, not with the mean.",
    anova = "Sequential (type I) sums of squares, in formula order.",
    predict = "newdata is in the units of the CSV; results are on the scale of the formula's response.",
    qqnorm_x_sorted = "Ascending; pair with the sorted residuals. Positions (i - a)/(n + 1 - 2a), a = 3/8 if n <= 10, else 1/2.",
    qqline = "Through the type 7 quartiles of e, of e/sigma, and of the defined rstandard values.",
    shapiro = "Applied to the raw residuals.",
    bptest = "Against the model's own regressors; Koenker's studentized form unless named otherwise. null without both an intercept and a slope.",
    durbin_watson = "Residuals in file order.",
    leverage_one = "rstandard, rstudent and cooks_distance are null at a point of leverage 1, and hc3_se is null for that model.",
    diagnostics = sprintf("null above %d rows.", MAX_DIAGNOSTIC_ROWS)
  )
)

json <- jsonlite::toJSON(list(meta = meta, models = lapply(specs, describe)),
                         auto_unbox = TRUE, json_verbatim = TRUE, null = "null", pretty = 1)
writeLines(json, file.path(here, "reference.json"))
