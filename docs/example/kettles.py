from scipy import stats

import lecture_lib as ll
from lecture_lib.coursework import Assignment, choice, function, number


def draw(rng):
    litres = rng.uniform(0.3, 1.7, 8).round(2)
    return {"litres": litres, "seconds": (20 + 150 * litres + rng.normal(0, 9, 8)).round()}


written = {"intercept": "Why might an empty kettle's time not be 0?"}
homework = Assignment("kettles", "Boiling a kettle", draw, written)


@homework.question("Which column is the response?", "The slope is S_xy / S_xx.", points=2)
def slope(data):
    """Find the extra seconds per litre, to 3 significant digits."""
    slips = {"x and y are swapped.": ll.lm("litres ~ seconds", data).slope}
    return number(ll.lm("seconds ~ litres", data).slope, slips, digits=3, field="slope")


@homework.question("Is it about one boil, or the average of many?")
def interval():
    """Your next boil needs (a) a confidence interval, or (b) a prediction interval. Which?"""
    return choice("b", {"That is for the mean of many boils.": "a"})


@homework.question("How many coefficients does a line have?")
def quantile():
    """Write a function that gives q for a 95% interval, for a line fitted to n rows."""
    slips = {"A line leaves n − 2 degrees of freedom.": lambda n: stats.t.ppf(0.975, n - 1)}
    return function(lambda n: stats.t.ppf(0.975, n - 2), lambda rng: (rng.randint(4, 12),), slips)
