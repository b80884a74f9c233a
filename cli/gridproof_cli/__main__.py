"""The entry point."""

import gc


def main() -> None:
    # What is imported stays alive to the end, so collecting it only slows start-up and exit.
    gc.disable()
    from gridproof_cli.main import run

    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    try:
        run()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
