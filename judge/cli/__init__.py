"""The command line: it parses options, calls one workflow and hands the result to report/."""
