package org.axiomscore;

import com.google.gson.annotations.SerializedName;
import java.util.List;

/** A learned class expression. Its figures and members read the data as a closed world. */
public final class Description {
  private String expression;
  private String label;
  private String term;
  private double f1;
  private double accuracy;
  private int length;
  private List<String> members;

  @SerializedName("test_f1")
  private Double testF1;

  private Description() {}

  /** In Manchester syntax, with full IRIs. */
  public String expression() {
    return expression;
  }

  /** In functional syntax, with full IRIs. */
  public String functional() {
    return term;
  }

  /** On the examples that it was learned from. */
  public double f1() {
    return f1;
  }

  public double accuracy() {
    return accuracy;
  }

  /** For the first description of a problem with folds, the mean on unseen examples; else NaN. */
  public double testF1() {
    return testF1 == null ? Double.NaN : testF1;
  }

  public int length() {
    return length;
  }

  public List<String> members() {
    return List.copyOf(members);
  }

  /** In Manchester syntax, with labels. */
  @Override
  public String toString() {
    return label;
  }
}
