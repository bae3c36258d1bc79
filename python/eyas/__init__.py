"""Eyas from Python: its robots as Gymnasium environments, its stages, policies, logs and GP."""

from eyas import _native
from eyas._data import GaussianProcess, Series, Topic, read_log, topics
from eyas._environments import Env, VectorEnv, register_environments
from eyas._native import InputError, robots
from eyas._pilots import GateMoment, Moment, Policy
from eyas._program import Run, identify, resume, run, train
from eyas._settings import set_threads, trust_recipes
from eyas._stages import collect, evaluate, export

__all__ = [
    "Env",
    "GateMoment",
    "GaussianProcess",
    "InputError",
    "Moment",
    "Policy",
    "Run",
    "Series",
    "Topic",
    "VectorEnv",
    "collect",
    "evaluate",
    "export",
    "identify",
    "read_log",
    "resume",
    "robots",
    "run",
    "set_threads",
    "topics",
    "train",
    "trust_recipes",
]
__version__: str = _native.version

register_environments()
