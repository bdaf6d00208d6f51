"""What is shown with a failure: one module for each explainer. This is job code."""
