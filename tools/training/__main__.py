"""Train the expert bot from nothing. The defaults made the weights that it ships with."""

from argparse import ArgumentParser
from pathlib import Path

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from games.bots.network import WEIGHTS
from tools.training.learning import train

parser = ArgumentParser("python -m tools.training", description=__doc__)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--rounds", type=int, default=1500, help="of 30,720 rolls each")
parser.add_argument("--out", type=Path, default=WEIGHTS)
options = parser.parse_args()

# With more threads, the order of the sums would depend on their number.
with threadpool_limits(1):
    *_, (network, matches) = tqdm(train(options.seed, options.rounds), total=options.rounds)
network.save(options.out)
print(f"Trained on {matches:,} matches, and saved in {options.out}.")
