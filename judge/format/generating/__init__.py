"""Making legal inputs of a format: at random, at its extremes, or every one in turn."""
