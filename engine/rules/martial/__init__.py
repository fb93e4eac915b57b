"""Martial Arts: unarmed skills, techniques, holds and throws, stunts and cinematic skills."""
