# R's names and estimates for formulas that exercise the coding of terms.
#
#   Rscript formulas.R > formulas.tsv     (run in this folder)

cars <- read.csv("../../data/mtcars.csv")[c("mpg", "wt", "hp", "cyl", "am")]
cars$box <- c("auto", "manual")[cars$am + 1]
cars$am <- NULL
formulas <- c(
  "mpg ~ 0 + box", "mpg ~ wt + box - 1", "mpg ~ 0 + box + factor(cyl)", "mpg ~ box * factor(cyl)",
  "mpg ~ wt:box", "mpg ~ box + box:wt", "mpg ~ wt + wt:box", "mpg ~ 0 + box:factor(cyl)",
  "mpg ~ hp:wt + wt + hp", "mpg ~ (wt + hp + box)^2", "mpg ~ wt * hp - hp", "mpg ~ wt * hp * box",
  "mpg ~ .", "mpg ~ . - cyl", "mpg ~ poly(wt, 3)", "mpg ~ poly(wt, 2, raw = TRUE) * box",
  "mpg ~ scale(wt) + sqrt(hp)", "mpg ~ scale(wt, center = FALSE)", "mpg ~ scale(wt, 3, 2)",
  "mpg ~ I((wt - mean(wt))/sd(wt))", "mpg ~ I(2*wt^2+1)", "mpg ~ I(-wt^2) + exp(-wt)",
  "1/mpg ~ log(wt, 2) + log10(hp)", "log(mpg) ~ pmax(wt - 3, 0) + I(hp/100)", "mpg ~ -1 + wt"
)
for (formula in formulas) {
  fit <- lm(as.formula(formula), cars)
  values <- c(coef(fit), fitted(fit)[1:2])
  cat(formula, paste(names(coef(fit)), collapse = ";"),
      paste(sprintf("%.17g", values), collapse = ";"), sep = "\t")
  cat("\n")
}
