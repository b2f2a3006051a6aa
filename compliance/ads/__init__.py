"""Advertising law: findings, and lawful rewrites."""
