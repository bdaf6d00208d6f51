"""What is shown with a failure: one module for each explainer. It runs inside a job."""
