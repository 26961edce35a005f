"""The policy and critic networks: their inputs, weights and inference."""
