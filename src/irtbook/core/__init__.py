"""The types that the whole package shares: response scales, responses, trees and formulas."""
