#!/usr/bin/env Rscript
# Fires at every cell of a 10x10 board in turn.
input <- file("stdin", "r")
shots <- 0
while (length(line <- readLines(input, 1)) > 0) {
  word <- sub(" .*", "", line)
  if (word == "hello") cat("ready\n")
  if (word == "place") cat("random\n")
  if (word == "fire") {
    cat(LETTERS[shots %/% 10 + 1], shots %% 10 + 1, "\n", sep = "")
    shots <- shots + 1
  }
  flush(stdout())
}
