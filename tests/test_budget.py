from proxy.budget import Budget


def test_a_budget_refills_at_its_rate_up_to_its_burst():
    budget = Budget((2, 10), now=0)
    assert budget.spend(10, 0)
    assert not budget.spend(3, 1)
    assert budget.spend(3, 1.5)
    assert not budget.spend(11, 1000)
    assert budget.spend(10, 1000)
