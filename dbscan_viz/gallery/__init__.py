"""The built-in examples, and how a first argument becomes points with settings."""
